import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import ismcts, mcts

import innsight
from innsight.openspiel import as_function, state_of


def play_on(state, rng, decisions):
    while not state.is_terminal() and (decisions or state.is_chance_node()):
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            assert sum(chances) == pytest.approx(1)
            state.apply_action(rng.choices(outcomes, chances)[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions -= 1
    return state


@pytest.mark.parametrize(
    "name",
    [
        "innsight_innkeeper",
        "innsight_innkeeper(table=solo,set=rounds:2;bed.price.red:9)",
        "innsight_innkeeper(table=traders,players=3,set=rounds:1)",
        "innsight_settlers",
    ],
)
def test_openspiel_accepts_it(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


def test_parameters_reach_the_rules_and_survive_a_pickle():
    game = pyspiel.load_game("innsight_innkeeper", {"players": 3, "set": "bed.price.red:9"})
    state = play_on(game.new_initial_state(), random.Random(1), 5)
    again = pickle.loads(pickle.dumps(state))
    assert str(again) == str(state)
    assert again.table.rules()["bed.price.red"] == 9
    assert pickle.loads(pickle.dumps(game)).new_initial_state().table.seats == 3


def copies(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return [pickle.loads(pickle.dumps(state)), pyspiel.deserialize_game_and_state(text)[1]]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("innkeeper", {"seats": 3, "set": {"bed.price.red": 9, "town.hours": [2, 2, 2, 1]}}),
        ("innkeeper", {"table": "traders", "set": {"clock.marks.two_seats": []}}),
        ("innkeeper", {"table": "solo"}),
        ("settlers", {"seats": 3, "set": {"factions.seats": ["romans", "japanese", "egyptians"]}}),
        ("settlers", {"set": {"deal.cost": "1 food + 1 wood"}}),
    ],
)
def test_a_stored_state_keeps_its_table_and_rules(name, options):
    table = innsight.Game(name, seed=1, **options)
    for source in [table, innsight.Game.from_position(table.position(table.to_move))]:
        state = state_of(source)
        for again in copies(state):
            assert str(again) == str(state)
            assert again.get_game().num_players() == table.seats
            new = play_on(again.get_game().new_initial_state(), random.Random(1), 0).table
            assert new.rules() == source.rules()
            assert new.observe(0).get("table") == table.observe(0).get("table")


def test_a_list_among_the_parameters_comes_back():
    game = pyspiel.load_game("innsight_innkeeper", {"set": "town.hours:[2, 2, 2, 1]"})
    for again in copies(game.new_initial_state()):
        assert again.get_game().new_initial_state().table.rules()["town.hours"] == [2, 2, 2, 1]
    assert str(pyspiel.load_game("innsight_innkeeper(set=town.hours:2+2+2+1)")) == str(game)


@pytest.mark.parametrize("players", range(1, 6))
def test_every_declared_number_of_players_loads(players):
    assert pyspiel.load_game("innsight_innkeeper", {"players": players}).num_players() == players


def test_an_information_state_recalls_all_and_hides_the_rivals_hand():
    game = pyspiel.load_game("innsight_settlers")
    state = play_on(game.new_initial_state(), random.Random(1), 12)
    other = state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    assert other.information_state_string(0) == state.information_state_string(0)
    assert other.observation_tensor(0) == state.observation_tensor(0)
    assert other.observation_string(1) != state.observation_string(1)
    past = state.information_state_string(0).removesuffix(state.observation_string(0))
    assert past.count("\n") == 12
    assert play_on(state, random.Random(2), 3).information_state_string(0).startswith(past)


def test_its_algorithms_run():
    game = pyspiel.load_game("innsight_innkeeper(set=rounds:1)")
    state = play_on(game.new_initial_state(), random.Random(1), 4)
    rng = np.random.RandomState(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.4, 5, random_state=rng)
    assert bot.step(state) in state.legal_actions()
    table = rl_environment.Environment(game)
    step = table.reset()
    while not step.last():
        step = table.step([step.observations["legal_actions"][step.current_player()][0]])
    assert sum(step.rewards) == 0


def test_its_search_plays_in_a_tournament(tmp_path):
    def search(game, seed):
        rng = np.random.RandomState(seed)
        return mcts.MCTSBot(game, 1.4, 3, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)

    def compiled_search(game, seed):
        return pyspiel.MCTSBot(
            game, pyspiel.RandomRolloutEvaluator(1, 1), 1.4, 3, 10, False, 1, False
        )

    bots = [as_function(search, "their mcts"), as_function(compiled_search)]
    games = innsight.tournament(bots, games=2, set={"rounds": 1}, seed=1, out=tmp_path).games()
    assert list(games.forfeit.dropna()) == []
    assert (games.bot == "their mcts").sum() == 2
