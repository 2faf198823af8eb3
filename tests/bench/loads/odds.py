from concurrent.futures import ThreadPoolExecutor

from tests.bench.load_rig import case


@case("Four people ask for the slowest odds")
def slowest_odds(table):
    def ask(place, person):
        for sides in range(990, 993):
            person.get("/odds", params={"a": f"d{sides}*d{991 + place}", "b": "100d100"})

    with table.measure(), ThreadPoolExecutor(4) as threads:
        list(threads.map(ask, range(4), table.players))


@case("A dice box full of the slowest rolls")
def full_dice_box(table):
    player = table.players[0]
    with table.measure():
        for sides in range(970, 994):
            player.do("save_roll", expression=f"d{sides}*d991", target=1000)
        player.get("/log")
