package mazeai

import "testing"

func TestNetworkEarnsMoreThanTheRuleOfThumb(t *testing.T) {
	n := trainedNetwork()
	for kind := range nearestMeans {
		land := generated(kind, "m", 0)
		learnt, rule := newPractice(land, n, networkCoins, 0).pointsPerStep(100_000), newPractice(land, nil, networkCoins, 0).pointsPerStep(100_000)
		if t.Logf("%s: %.4f times the rule's points", kind, learnt/rule); learnt <= rule {
			t.Errorf("%s: the network earns %.4f a step, and the rule of thumb %.4f", kind, learnt, rule)
		}
	}
}
