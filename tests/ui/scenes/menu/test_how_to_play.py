def test_the_pages_explain_parties_and_the_ladder(open_game):
    game, read = open_game(), ""
    game.click("How to play")
    while game.scene == "HowToPlay":
        read += game.words.lower()
        game.click("Next")
    for topic in ("league", "guess", "back a fighter", "overtime", "away", "habit", "tell"):
        assert topic in read
