def test_a_referee_reads_and_rolls_the_random_tables_and_a_player_cannot(referee, player):
    first = referee.read("tables")[0]

    rolled = referee.do("roll_table", table=first["id"])

    assert first["table"]["name"] in str(referee.read(f"log/{rolled['entry']}"))
    assert first["table"]["rows"]
    assert player.get("tables").status_code == 404
