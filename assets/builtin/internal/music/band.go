package music

// The plucked instruments.

func oud() plucked {
	return plucked{place: 0.16, mellow: 1.05, sustain: 0.75, damping: 900, detune: 6, pick: 0.5, ring: 0.3, body: []formant{{210, 0.8}, {480, 0.6}, {2300, 0.7}}}
}

func lyre() plucked {
	return plucked{place: 0.3, mellow: 1.5, sustain: 1.5, damping: 1100, pick: 0.08, ring: 1.5, body: []formant{{330, 0.5}}}
}

func zither() plucked {
	return plucked{place: 0.11, mellow: 0.85, sustain: 1.2, damping: 2400, detune: 4, pick: 0.25, ring: 0.8, body: []formant{{900, 0.5}}}
}

func bassLute() plucked {
	return plucked{place: 0.2, mellow: 1.15, sustain: 0.7, damping: 520, pick: 0.15, ring: 0.14, body: []formant{{190, 0.7}}}
}

// The blown ones.

func flute() blown {
	return blown{mellow: 2, even: 0.7, breath: 0.085, attack: 0.07, release: 0.11, scoop: 28, vibrato: 15}
}

func reed() blown {
	return blown{mellow: 1.5, even: 0.45, breath: 0.025, attack: 0.09, release: 0.13, scoop: 45, vibrato: 19, bore: []formant{{1050, 1.6}}}
}

func shawm() blown {
	return blown{mellow: 1.15, even: 0.85, breath: 0.02, attack: 0.022, release: 0.05, scoop: 35, vibrato: 12, bore: []formant{{1350, 1.3}, {2900, 0.6}}}
}

func horn() blown {
	return blown{mellow: 1.1, even: 1, breath: 0.012, attack: 0.06, release: 0.14, scoop: 22, vibrato: 3, bore: []formant{{520, 1.4}}}
}

// drone is a slow pipe for held chords.
func drone() blown {
	return blown{mellow: 1.7, even: 0.6, breath: 0.03, attack: 0.55, release: 0.7, bore: []formant{{600, 0.6}}}
}

// The struck ones.

// dum and tek are the middle and the rim of a goblet drum.
func dum() struck {
	return struck{hertz: 98, modes: []mode{{1, 1, 0.13}, {2.3, 0.4, 0.05}, {3.6, 0.25, 0.03}}, slap: 0.5, slapHertz: 700, slapDecay: 0.012, bend: 0.35}
}

func tek() struck {
	return struck{hertz: 540, modes: []mode{{1, 0.7, 0.035}, {1.59, 0.6, 0.03}, {2.14, 0.5, 0.024}, {2.92, 0.4, 0.02}}, slap: 1.1, slapHertz: 2500, slapDecay: 0.012}
}

func warDrum() struck {
	return struck{hertz: 62, modes: []mode{{1, 1, 0.2}, {1.59, 0.6, 0.13}, {2.14, 0.5, 0.09}, {2.65, 0.35, 0.07}, {4.1, 0.25, 0.04}}, slap: 1.1, slapHertz: 420, slapDecay: 0.03, bend: 0.55}
}

func jingles() struck {
	return struck{hertz: 5100, modes: []mode{{1, 0.2, 0.05}, {1.23, 0.2, 0.06}, {1.51, 0.15, 0.04}, {1.83, 0.1, 0.04}}, slap: 1, slapHertz: 7600, slapDecay: 0.04}
}

func anvil() struck {
	return struck{hertz: 880, modes: []mode{{1, 1, 0.16}, {2.02, 0.5, 0.1}, {2.76, 0.7, 0.12}, {4.07, 0.4, 0.06}, {5.4, 0.3, 0.04}}, slap: 1, slapHertz: 4200, slapDecay: 0.005}
}

// bell is cast bronze, with a hum an octave under its note and pairs of modes that beat.
func bell() struck {
	return struck{modes: []mode{{0.5, 0.5, 1.5}, {1, 1, 1.2}, {1.003, 0.4, 1.2}, {1.5, 0.25, 0.7}, {2, 0.6, 0.7}, {2.005, 0.3, 0.6}, {3, 0.3, 0.35}, {4.16, 0.2, 0.2}, {5.43, 0.12, 0.12}},
		slap: 0.4, slapHertz: 2400, slapDecay: 0.006}
}

// bowl is a small one, struck softly.
func bowl() struck {
	return struck{modes: []mode{{1, 1, 0.9}, {1.004, 0.5, 0.9}, {2.76, 0.22, 0.35}, {5.2, 0.07, 0.12}}, slap: 0.1, slapHertz: 3000, slapDecay: 0.003}
}
