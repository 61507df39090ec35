"""Measures of a sound that know nothing of how it was made, and a simple classifier on them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

RATE = 32_000
PHONE_HZ = 400
BANDS = np.geomspace(PHONE_HZ, RATE / 2, 9)


def samples(pcm):
    return np.frombuffer(pcm, "<i2") / 32768


def decibels(power):
    return 10 * np.log10(power + 1e-12)


def on_a_phone(sound):
    spectrum = np.fft.rfft(sound)
    spectrum[np.fft.rfftfreq(len(sound), 1 / RATE) < PHONE_HZ] = 0
    return np.fft.irfft(spectrum, len(sound))


def loudness(sound):
    return decibels(np.mean(on_a_phone(sound) ** 2))


def ranks(values):
    return np.argsort(np.argsort(values))


def fall_ms(sound):
    """How long the loudest moment takes to fall by 20 dB, in windows of 4 ms."""
    each_ms = np.mean(sound.reshape(-1, RATE // 1000) ** 2, axis=1)
    level = decibels(np.convolve(each_ms, np.ones(4) / 4))
    after = level[level.argmax() :]
    return int(np.argmax(after < after[0] - 20))


def spectrogram(sound, window, hop):
    """Frequencies from 400 Hz up, and their power in each frame."""
    hz = np.fft.rfftfreq(window, 1 / RATE)
    frames = sliding_window_view(sound, window)[::hop] * np.hanning(window)
    return hz[hz >= PHONE_HZ], np.abs(np.fft.rfft(frames)[:, hz >= PHONE_HZ]) ** 2


def features(sound):
    hz, power = spectrogram(sound, 256, 128)
    level = decibels(power.sum(axis=1))
    level = np.maximum(level - level.max(), -60)
    loud, sounding = level > -12, level > -40
    pitch = (power * np.log2(hz)).sum(axis=1) / (power.sum(axis=1) + 1e-12)
    rise = level[2:] - level[:-2]
    bands = np.histogram(hz, BANDS, weights=power.sum(axis=0))[0] / power.sum()
    return {
        "loudness": loudness(sound),
        "brightness": pitch[sounding].mean(),
        "knock brightness": pitch[loud].mean(),
        "onsets": np.sum((rise[1:] > 5) & (rise[:-1] <= 5) & sounding[3:]),
        "attack": np.percentile(rise, 97),
        "fall": np.percentile(rise, 10),
        "sustain": np.percentile(level, 25),
        "early sound": level[:25].mean(),  # the first tenth of a second, while the tilt is slight
        "lasting tones": lasting_tones(sound),
    } | {f"band {i}": decibels(share) for i, share in enumerate(bands)}


def lasting_tones(sound):
    """How far, in dB, the strongest lasting tones stand above the frequencies beside them."""
    _, power = spectrogram(sound, 1024, 512)
    usual = decibels(power[power.sum(axis=1) > power.sum(axis=1).max() * 1e-4]).mean(axis=0)
    beside = np.median(sliding_window_view(usual, 21), axis=1)
    return np.sort(usual[10:-10] - beside)[-5:].mean()


def held_out(rows, truth):
    """Linear discriminant analysis: what it calls each thing when fitted on all the others."""
    table = np.array([list(row.values()) for row in rows])
    table = (table - table.mean(axis=0)) / table.std(axis=0)
    names, labels = np.unique(truth, return_inverse=True)
    said = []
    for i, row in enumerate(table):
        known, of = np.delete(table, i, axis=0), np.delete(labels, i)
        means = np.array([known[of == label].mean(axis=0) for label in range(len(names))])
        spread = np.cov((known - means[of]).T) + 0.01 * np.eye(len(row))
        apart = row - means
        said.append((apart * np.linalg.solve(spread, apart.T).T).sum(axis=1).argmin())
    return names[said]
