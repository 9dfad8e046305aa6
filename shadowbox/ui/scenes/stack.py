"""The open scenes: one at the base, and those that a player has opened over it."""

from shadowbox.ui.draw.canvas import Canvas
from shadowbox.ui.draw.theme import INK
from shadowbox.ui.scenes.scene import Scene


class Stack:
    def __init__(self) -> None:
        self.scenes: list[Scene] = []

    @property
    def top(self) -> Scene:
        return self.scenes[-1]

    @property
    def fps(self) -> int:
        return max(scene.fps for scene in self.scenes)

    def push(self, scene: Scene) -> None:
        self.scenes.append(scene)

    def pop(self) -> None:
        self.scenes.pop().leave()

    def clear(self) -> None:
        while self.scenes:
            self.pop()

    def replace_base(self, scene: Scene) -> None:
        self.scenes[0].leave()
        self.scenes[0] = scene

    def draw(self, canvas: Canvas) -> None:
        first = max(index for index, scene in enumerate(self.scenes) if not scene.overlay)
        if not self.scenes[first].opaque:
            canvas.backdrop()
        for scene in self.scenes[first:]:
            if scene.overlay:
                canvas.veil(None, INK, 0.72)
            scene.draw(canvas, scene is self.top)
