from shadowbox.camera.devices import CameraInfo
from shadowbox.camera.picture import Shows
from shadowbox.camera.ranking import Ranking


def ranked(seen, **situation):
    """Rank cameras from what each showed, and whether a face was found on it."""
    ranking, cameras = Ranking(), [CameraInfo(index, name) for index, name in enumerate(seen)]
    for camera, (shows, face) in zip(cameras, seen.values(), strict=True):
        ranking.note_picture(camera.name, shows)
        if face is not None:
            ranking.note_face(camera, face)
    return [camera.name for camera in ranking.best_first(cameras, **situation)]


def test_the_whole_order():
    worst_first = {
        "still": (Shows.STILL, None),
        "grey, no face": (Shows.GREY, False),
        "no picture": (Shows.NOTHING, None),
        "untried IR": (Shows.UNKNOWN, None),
        "grey, a face": (Shows.GREY, True),
        "covered": (Shows.DARK, False),
        "empty room": (Shows.COLOUR, False),
        "untried": (Shows.UNKNOWN, None),
        "a face": (Shows.COLOUR, True),
    }
    assert ranked(worst_first) == list(reversed(worst_first))


def test_a_free_camera_beats_a_taken_one_only_if_it_is_as_good():
    seen = {"grey": (Shows.GREY, True), "taken": (Shows.COLOUR, True), "free": (Shows.COLOUR, None)}
    assert ranked(seen, taken=["taken"]) == ["free", "taken", "grey"]


def test_a_player_keeps_a_camera_that_had_their_face_when_its_cable_comes_loose():
    seen = {"other": (Shows.COLOUR, True), "own": (Shows.NOTHING, True)}
    assert ranked(seen, current="own", current_had_face=True)[0] == "own"
    assert ranked(seen, current="own")[0] == "other"
