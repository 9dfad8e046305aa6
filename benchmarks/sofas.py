"""The labelled clips of players across a room, at 1280x720."""

from pathlib import Path

from benchmarks.clips import cache_folder, shared_script, shared_sitter

ACROSS_THE_ROOM = ("sofa", "distant", "row")


def render_sofas(conditions, sitters, folder: Path | None = None) -> list[Path]:
    """Return the clips' paths, rendering those that are not there yet."""
    maker, rooms, sofas = map(shared_script, ("make_clips", "make_rooms", "make_sofas"))
    folder = folder or cache_folder() / "sofas"
    folder.mkdir(parents=True, exist_ok=True)
    clips = []
    for name in sitters:
        for condition in conditions:
            clips.append(clip := folder / f"{condition}-{name}.mp4")
            if not clip.with_suffix(".json").exists():
                friend = f"0{int(name[:2]) % 8 + 1}{name[2]}"
                people = shared_sitter(maker, name), shared_sitter(maker, friend)
                rooms.render(sofas.SCENES[condition], *people, clip)
    return clips
