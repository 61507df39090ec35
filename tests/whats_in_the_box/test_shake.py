import gc
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import product
from typing import get_args, get_type_hints

import msgspec
import numpy as np
import pymunk.batch
import pytest

from boxnight.core.errors import IllegalError, MalformedError
from boxnight.core.validation import read_struct
from boxnight.whats_in_the_box.catalogue import load
from boxnight.whats_in_the_box.catalogue.model import BOX_CM
from boxnight.whats_in_the_box.shake.body import IDEA_CARD, Body, Description, body_of
from boxnight.whats_in_the_box.shake.caption import caption_of
from boxnight.whats_in_the_box.shake.gesture import LONGEST_HOLD, Gesture, stock
from boxnight.whats_in_the_box.shake.hold import Hold, play_stock
from boxnight.whats_in_the_box.shake.physics import Simulation

SPOON = Body("metal", (17, 3.5, 1.5), 35, shape="long")
BLOCK = Body("wood", (4, 4, 4), 40)
MARBLE = Body("glass", (1.6, 1.6, 1.6), 5, shape="ball")
SOCKS = Body("fabric", (12, 8, 5), 50, "soft")
BOTTLE = Body("plastic", (21, 6.5, 6.5), 520, "liquid", "cylinder")
BODIES = {
    "spoon": SPOON,
    "block": BLOCK,
    "marble": MARBLE,
    "socks": SOCKS,
    "bottle": BOTTLE,
    "card": IDEA_CARD,
    "keys": Body("metal", (8, 4, 1.5), 70, "linked", pieces=5),
    "clips": Body("metal", (6, 5, 2), 100, "loose", "long", 200),
    "laces": Body("fabric", (90, 0.8, 0.3), 8, "floppy", "long"),
    "brick": Body("stone", BOX_CM, 9000),
    "sequin": Body("plastic", (0.4, 0.4, 0.01), 0.002, shape="flat"),
}
every_body = pytest.mark.parametrize("body", BODIES.values(), ids=BODIES)
LEVEL = (0, 0, 0)
SHAKE = [pose for gesture in stock("shake") for pose in gesture.poses]
DESCRIPTIONS = [
    Description(*taps) for taps in product(*map(get_args, get_type_hints(Description).values()))
]


def samples(pcm):
    return np.frombuffer(pcm, "<i2") / 32768


def play(hold, poses, each=5):
    sounds = [hold.move(Gesture(tuple(poses[i : i + each]))) for i in range(0, len(poses), each)]
    return samples(b"".join(s.pcm for s in sounds)), [k for s in sounds for k in s.knocks]


def loudness(sound):
    spectrum = np.fft.rfft(sound)[len(sound) // 80 :]  # from 400 Hz
    return 10 * np.log10(2 * np.sum(np.abs(spectrum) ** 2) / len(sound) ** 2 + 1e-14)


def wild(count):
    corners = np.random.default_rng(1).choice([-1, 1], (count // 4, 3)) * [30, 30, 90]
    return [tuple(pose) for pose in corners.repeat(4, axis=0).tolist()]


@every_body
def test_a_still_box_is_silent_wherever_it_is_picked_up(body):
    sound, knocks = play(Hold(body, 1), [(12, -7, 0)] * 25)
    assert not sound.any()
    assert not knocks


@every_body
def test_a_shake_is_two_audible_seconds_that_end_in_silence(body):
    sound = samples(play_stock(body, 1))
    assert len(sound) == 64_000
    assert -50 < loudness(sound) < -12
    assert sound[0] == sound[-1] == 0


@every_body
def test_the_box_falls_silent_after_a_shake(body):
    hold = Hold(body, 2)
    play(hold, SHAKE + [LEVEL] * 250, each=25)
    assert loudness(play(hold, [LEVEL] * 25)[0]) < -80


@every_body
def test_where_the_slices_are_cut_makes_no_difference(body):
    ragged, whole = (play(Hold(body, 3), SHAKE[:70], each)[0] for each in (3, 25))
    assert np.abs(ragged - whole).max() <= 1 / 32768


@every_body
def test_the_wildest_gesture_neither_clips_nor_loses_the_thing(body):
    assert 0.01 < np.abs(play(Hold(body, 4), wild(60))[0]).max() < 0.9
    simulation = Simulation(body, np.random.default_rng(4))
    simulation.advance(wild(200) + [LEVEL] * 50)
    for part in simulation.rig.parts:
        assert abs(part.position.x) < BOX_CM[0] / 2
        assert -0.1 < part.position.y < BOX_CM[2]


def test_a_jolt_knocks_at_once_and_is_felt_when_it_is_heard():
    hold = Hold(SPOON, 1)
    play(hold, [LEVEL])
    sound = hold.move(Gesture(tuple((min(3 * i, 15), 0, 0) for i in range(1, 11))))
    loudest_ms = np.abs(samples(sound.pcm)).argmax() / 32
    assert any(0 <= loudest_ms - knock.ms < 12 and knock.strength > 1 for knock in sound.knocks)


def test_a_slight_tilt_rolls_a_marble_and_leaves_a_block():
    rolling, knocks = play(Hold(MARBLE, 1), [(0, 0, 10)] * 20)
    assert loudness(rolling) > -55
    assert not knocks
    assert not play(Hold(BLOCK, 1), [(0, 0, 10)] * 20)[0].any()


def test_a_steep_tilt_slides_and_then_knocks():
    hold = Hold(BLOCK, 1)
    sliding, knocks = play(hold, [(0, 0, 30)] * 15)
    assert loudness(sliding) > -55
    assert not knocks
    assert play(hold, [(0, 0, 30)] * 25)[1]


def test_a_harder_shake_is_louder():
    gentle = [(x / 3, y / 3, 0) for x, y, _ in SHAKE]
    assert loudness(play(Hold(BLOCK, 1), SHAKE)[0]) > loudness(play(Hold(BLOCK, 1), gentle)[0]) + 4


def test_socks_are_quieter_than_a_spoon_but_not_lost():
    spoon, socks = (loudness(samples(play_stock(body, 1))) for body in (SPOON, SOCKS))
    assert 6 < spoon - socks < 25


def test_liquid_sloshes_on_after_the_hand_stops():
    def afterwards(form):
        carton = Body("plastic", (12, 6, 4), 250, form)
        return loudness(play(Hold(carton, 1), [(0, 0, 14)] * 20)[0][-6400:])

    assert afterwards("liquid") > -60
    assert afterwards("piece") < -100


def test_no_two_seeds_sound_the_same():
    assert len({play_stock(IDEA_CARD, seed) for seed in (0, 1, -1, 2**200)}) == 4


def test_a_seed_sounds_the_same_in_another_process():
    code = (
        "from hashlib import sha256\n"
        "from boxnight.whats_in_the_box.shake.hold import Body, play_stock\n"
        f"print(sha256(play_stock({BODIES['clips']!r}, 7)).hexdigest())"
    )
    other = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert other.stdout.strip() == sha256(play_stock(BODIES["clips"], 7)).hexdigest()


def test_holds_in_threads_do_not_disturb_each_other():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(play_stock, [BODIES["keys"]] * 4, [5] * 4))) == 1


def test_the_rules_and_the_bots_need_no_physics():
    code = (
        "import sys\n"
        "from boxnight.whats_in_the_box.shake import body, caption, gesture\n"
        "print({'numpy', 'pymunk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "poses",
    [
        (),
        (LEVEL,) * 26,
        ((float("nan"), 0, 0),),
        ((0, float("inf"), 0),),
        ((0, 0, 1e300),),
        ((10**400, 0, 0),),
        ((0, 0),),
        (("left", 0, 0),),
        None,
    ],
)
def test_a_bad_gesture_is_refused_and_changes_nothing(poses):
    hold = Hold(BLOCK, 1)
    with pytest.raises(MalformedError, match='"poses" must be 1 to 25 poses'):
        hold.move(Gesture(poses))
    assert np.array_equal(play(hold, SHAKE[:25])[0], play(Hold(BLOCK, 1), SHAKE[:25])[0])


def test_a_hold_ends():
    hold = Hold(BLOCK, 1)
    play(hold, [LEVEL] * 50 * LONGEST_HOLD, each=25)
    assert hold.seconds_left == 0
    with pytest.raises(IllegalError, match="20 seconds"):
        play(hold, [LEVEL])
    hold.put_down()
    with pytest.raises(IllegalError, match="put down"):
        hold.put_down()


def test_every_idea_card_is_the_same_card():
    catalogue = load()
    cards = [thing for thing in catalogue.things if thing.idea_card]
    assert {body_of(thing, catalogue.materials) for thing in cards} == {IDEA_CARD}


def test_no_caption_narrows_the_catalogue_to_one_or_two_things():
    catalogue = load()
    objects = [body_of(t, catalogue.materials) for t in catalogue.things if not t.idea_card]
    groups = Counter(map(caption_of, objects))
    assert min(groups.values()) >= 3
    assert caption_of(IDEA_CARD) in groups


def test_a_sentence_says_exactly_what_its_traits_do():
    captions = {caption_of(description.body()) for description in DESCRIPTIONS}
    assert len({caption.sentence for caption in captions}) == len(captions) > 10
    coin = Body("metal", (2.4, 2.4, 0.2), 6, shape="cylinder")
    assert caption_of(coin).sentence == "Something small and hard skitters and rings."


def test_a_keepers_taps_give_the_weight_chosen_and_a_caption_that_hides_it():
    for description in DESCRIPTIONS:
        assert description.body().weight == description.weight
        light = msgspec.structs.replace(description, weight="light")
        assert caption_of(description.body()) == caption_of(light.body())


def test_whatever_a_keeper_picks_can_be_heard():
    for description in DESCRIPTIONS[::11]:
        sound, _ = play(Hold(description.body(), 1), SHAKE[35:65])
        assert -50 < loudness(sound) < -10, description


def test_a_description_lists_its_choices_when_one_is_wrong():
    with pytest.raises(MalformedError, match='"size" must be "small" or "medium" or "large"'):
        read_struct(Description, {"material": "wood", "size": 3, "weight": "light"}, "A body")


def test_shaking_again_and_again_leaves_nothing_behind(monkeypatch):
    """pymunk never frees a buffer, so each one that is made, or that grows, is lost for good."""
    buffers = []

    class CountedBuffer(pymunk.batch.Buffer):
        def __init__(self):
            super().__init__()
            buffers.append(self)

    def simulations_alive():
        gc.collect()
        return sum(type(each) in (pymunk.Space, pymunk.Body) for each in gc.get_objects())

    monkeypatch.setattr(pymunk.batch, "Buffer", CountedBuffer)
    monkeypatch.setattr("boxnight.whats_in_the_box.shake.physics._spare_buffers", [])
    before = simulations_alive()
    for body in BODIES.values():
        with ThreadPoolExecutor(1) as new_thread:
            new_thread.submit(play_stock, body, 1).result()
    assert [len(each.float_buf()) + len(each.int_buf()) for each in buffers] == [0, 0]
    assert simulations_alive() <= before
