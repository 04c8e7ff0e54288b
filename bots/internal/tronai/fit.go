package tronai

import (
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"botmatch/bots/internal/botkit"
	"botmatch/bots/internal/tronai/network"
)

const (
	draws        = 8         // from the samples, for each new one
	keptSamples  = 3_000_000 // at most, and from no more than the later half of the rounds
	learningRate = 0.002     // for a third of the rounds; it then falls to 0
)

// Course says how the champion's evaluation is learned.
type Course struct {
	Seed    uint64
	Rounds  int
	Matches int // in a round
	Work    int // for a move
}

// Fit learns the champion's evaluation, and returns what weights.bin should hold. It starts from the difference
// of the longest paths. Each round, the champion plays itself while a copy is fitted to the latest earlier rounds.
// It uses every core, and the weights do not depend on their number. Every tenth round writes a line to progress.
func Fit(course Course, progress io.Writer) ([]byte, error) {
	rng := botkit.NewRand(course.Seed)
	learner, trainer := network.New(rng), new(network.Trainer)
	var samples, fresh []network.Sample
	for round := range course.Rounds {
		weights := *learner
		schools := course.drawSchools(rng, &weights)
		var tasks errgroup.Group
		tasks.SetLimit(runtime.GOMAXPROCS(0))
		tasks.Go(func() error {
			left := 1 - float64(round)/float64(course.Rounds)
			trainer.Fit(learner, samples, draws*len(fresh), learningRate*min(1, 1.5*left), rng)
			return nil
		})
		for _, s := range schools {
			tasks.Go(s.playMatch)
		}
		if err := tasks.Wait(); err != nil {
			return nil, err
		}
		fresh = fresh[:0]
		for _, s := range schools {
			fresh = append(fresh, s.samples...)
		}
		if round%10 == 9 {
			fmt.Fprintf(progress, "round %d: %d new samples, loss %.4f\n", round+1, len(fresh), weights.Loss(fresh))
		}
		samples = append(samples, fresh...)
		stale := max(len(samples)-min(keptSamples, (round/2+1)*len(fresh)), 0)
		clear(samples[:stale])
		samples = samples[stale:]
	}
	return learner.Encode()
}

// drawSchools returns a round's matches. The largest maps come first, so that the cores finish together.
func (c Course) drawSchools(rng *rand.Rand, weights *network.Network) []*school {
	schools := make([]*school, c.Matches)
	for i := range schools {
		schools[i] = newSchool(rng.Uint64(), botkit.Effort{Work: c.Work}, weights)
	}
	slices.SortStableFunc(schools, func(a, b *school) int { return len(b.setup.Map.Text) - len(a.setup.Map.Text) })
	return schools
}
