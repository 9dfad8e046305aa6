import threading

from shadowbox.ui.saving.background_saver import BackgroundSaver


def test_a_save_asked_for_as_soon_as_the_last_is_announced_is_not_dropped(tmp_path):
    notices, announced = [], threading.Event()

    def slow_to_end(text, saved_in=None):
        notices.append(text)
        announced.set()
        threading.Event().wait(0.05)

    saver = BackgroundSaver("photo", lambda: tmp_path, slow_to_end)
    saver.start(lambda _: "first")
    assert announced.wait(30)
    saver.start(lambda _: "second")
    saver.close()
    assert notices == ["first", "second"]
