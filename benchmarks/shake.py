"""Shakes the box with every object in the catalogue, and measures the sounds.

    python benchmarks/shake.py [--seed N] [--every N]

Exits with 1 if a target is missed.
"""

import argparse
import sys
import time
from collections import Counter
from typing import NamedTuple

import numpy as np
import shake_ear as ear

from boxnight.whats_in_the_box.catalogue import load
from boxnight.whats_in_the_box.shake.body import IDEA_CARD, Body, body_of
from boxnight.whats_in_the_box.shake.caption import Caption, caption_of
from boxnight.whats_in_the_box.shake.gesture import Gesture, stock
from boxnight.whats_in_the_box.shake.hold import Hold, play_stock
from boxnight.whats_in_the_box.shake.mixer import CEILING
from boxnight.whats_in_the_box.shake.rig import Rig

# By the catalogue's main material, not by what the shake makes of it.
CLASSES = {"metal": "metal", "wood": "wood", "fabric": "soft", "foam": "soft", "paper": "card"}


class Heard(NamedTuple):
    name: str
    material: str | None
    body: Body
    caption: Caption
    seconds: float
    loudness: float
    peak: float
    features: dict[str, float]


def hear(name, material, body, seed):
    started = time.process_time()
    pcm = play_stock(body, seed)
    seconds = time.process_time() - started
    sound = ear.samples(pcm)
    measures = ear.loudness(sound), np.abs(sound).max(), ear.features(sound)
    return Heard(name, material, body, caption_of(body), seconds, *measures)


def classifier(heard):
    known = [each for each in heard if each.material]
    truth = np.array([each.material for each in known])
    said = ear.held_out([each.features for each in known], truth)
    recalls = {name: (said[truth == name] == name).mean() for name in sorted(set(truth))}
    balanced = np.mean(list(recalls.values()))
    print(f"Material, of {len(known)} things held out in turn: {(said == truth).mean():.1%} right")
    for name, recall in recalls.items():
        print(f"  {name}: {recall:.1%} of {(truth == name).sum()}")
    print(f"  mean of the four: {balanced:.1%} (target 80%, chance 25%)")
    return min(balanced, (said == truth).mean()) >= 0.8


def loudness(heard, seed):
    quietest, *_, loudest = sorted(heard, key=lambda each: each.loudness)
    played = np.array([each.loudness for each in heard])
    gains = [Hold(each.body, seed + i)._mixer.gain for i, each in enumerate(heard)]
    raw = played - 20 * np.log10(gains)
    order = np.corrcoef(ear.ranks(raw), ear.ranks(played))[0, 1]
    peak = max(each.peak for each in heard)
    print(f"Loudness above 400 Hz: a range of {np.ptp(played):.1f} dB (target 30)")
    for each in (quietest, loudest):
        print(f"  {each.name}: {each.loudness:.1f} dB of full scale")
    print(f"  without the body's gain: {np.ptp(raw):.1f} dB; rank correlation {order:.2f}")
    print(f"  highest sample: {peak:.2f} of full scale")
    return np.ptp(played) <= 30 and peak <= CEILING + 1e-3


def plain_physics(body, seed):
    """The baseline, which makes no sound: the same body, with a callback to note each impulse."""
    started = time.process_time()
    space, impulses = Rig(body, np.random.default_rng(seed)).space, []
    space.on_collision(post_solve=lambda touch, *_: impulses.append(touch.total_impulse))
    for step in range(1000):
        space.gravity = 2500 * np.sin(step / 26), -981
        space.step(1 / 500)
    return time.process_time() - started


def slice_seconds(body, gestures):
    hold = Hold(body, 0)
    for gesture in gestures:
        started = time.process_time()
        hold.move(gesture)
        yield time.process_time() - started


def speed(heard, seed):
    median, slow, slowest = np.percentile([each.seconds for each in heard], [50, 90, 100]) * 1000
    plain = np.percentile([plain_physics(each.body, seed) for each in heard], 90) * 1000
    print(f"A two-second shake: {slow:.0f} ms of CPU at the 90th percentile (target 150)")
    print(f"  median {median:.0f} ms, slowest {slowest:.0f} ms")
    print(f"  {slow / plain:.1f} times silent physics with callbacks ({plain:.0f} ms)")
    body = max(heard, key=lambda each: each.seconds).body
    corners = np.random.default_rng(seed).choice([-1.0, 1.0], (50, 5, 3)) * [30, 30, 90]
    wild = [Gesture(tuple(map(tuple, poses))) for poses in corners.tolist()]
    for name, gestures in (("stock", stock("shake")), ("wild", wild)):
        longest = max(slice_seconds(body, gestures)) * 1000
        print(f"  slowest 100 ms slice of the slowest thing, {name} gesture: {longest:.1f} ms")
    return slow <= 150


def knocks(heard, seed):
    falls = {}
    for i, each in enumerate(heard):
        if each.caption.feel == "hard" and each.caption.motion == "slides":
            fall = ear.fall_ms(ear.samples(play_stock(each.body, seed + i, "tilt")))
            falls.setdefault("ringing" if each.caption.rings else "other", []).append(fall)
    print("The loudest knock of a tilt falls by 20 dB in (real ones: 13 to 35 ms)")
    for name, times in sorted(falls.items()):
        low, middle, high = np.percentile(times, [10, 50, 90])
        print(
            f"  {name} hard things: {middle:.0f} ms; 10th to 90th percentile {low:.0f}-{high:.0f}"
        )


# A word of the captions, the captions that it is set against, and how it should show in the sound.
WORDS = (
    ("rings", lambda c: c.rings, lambda c: c.feel == "hard", "lasting tones", 1),
    ("hard", lambda c: c.feel == "hard", lambda c: c.feel == "dull", "knock brightness", 1),
    ("soft", lambda c: c.feel == "soft", lambda c: c.feel == "hard", "loudness", -1),
    ("paper", lambda c: c.feel == "papery", lambda c: c.feel == "soft", "brightness", 1),
    ("small", lambda c: c.size == "small", lambda c: c.size == "large", "knock brightness", 1),
    ("pieces", lambda c: c.motion == "rattles", lambda c: c.size, "onsets", 1),
    ("rolls", lambda c: c.motion == "rolls", lambda c: c.size, "early sound", 1),
    ("sloshes", lambda c: c.motion == "sloshes", lambda c: c.feel, "sustain", 1),
    ("slithers", lambda c: c.motion == "slithers", lambda c: c.feel == "hard", "loudness", -1),
)


def captions(heard, everything):
    print("Pairs of things in which the one with the word has more of what the word means")
    for word, has, rival, feature, sign in WORDS:
        ours = [each.features[feature] for each in heard if has(each.caption)]
        others = [e.features[feature] for e in heard if rival(e.caption) and not has(e.caption)]
        share = (sign * np.subtract.outer(ours, others) > 0).mean()
        print(f"  {word}: {share:.0%} ({feature}, {'higher' if sign > 0 else 'lower'})")
    groups = Counter(map(caption_of, everything))
    print(f"{len(groups)} captions for {len(everything)} objects")
    for caption, count in groups.most_common():
        print(f"  {count:4} {caption.sentence}{' (and Idea Cards)' * is_card(caption)}")
    return min(groups.values()) >= 3


def is_card(caption):
    return caption == caption_of(IDEA_CARD)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, help="shake only every Nth object")
    options = parser.parse_args()
    catalogue = load()
    bodies = {t: body_of(t, catalogue.materials) for t in catalogue.things if not t.idea_card}
    heard = []
    for thing, body in list(bodies.items())[:: options.every]:
        family = catalogue.materials[thing.materials[0]] or thing.materials[0]
        heard.append(hear(thing.name, CLASSES.get(family), body, options.seed + len(heard)))
    heard.append(hear("Idea Card", "card", IDEA_CARD, options.seed + len(heard)))
    met = [classifier(heard), loudness(heard, options.seed), speed(heard, options.seed)]
    knocks(heard, options.seed)
    met.append(captions(heard, list(bodies.values())))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
