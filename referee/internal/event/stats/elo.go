// Package stats is the arithmetic of ratings and of the sequential test. Its
// functions are pure, and give finite figures for any counts, even none.
package stats

import (
	"math"
)

const (
	eloPerLogit = 400 / math.Ln10
	z95         = 1.959963984540054 // standard deviations in half a 95% interval

	// fewOutcomes is the count below which the plain normal interval is too
	// narrow: with four pairs it tells equal bots apart almost one time in five.
	fewOutcomes = 50
)

// Rating is a strength in Elo, with its 95% interval.
type Rating struct {
	Elo  float64 `json:"elo"`
	Low  float64 `json:"elo_low"`
	High float64 `json:"elo_high"`
}

// Rounded keeps two decimals, which is more than any interval warrants.
func (r Rating) Rounded() Rating { return Rating{Round(r.Elo, 2), Round(r.Low, 2), Round(r.High, 2)} }

// Round keeps some decimals, and never gives a negative zero.
func Round(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	if x = math.Round(x*scale) / scale; x == 0 {
		return 0
	}
	return x
}

// expectedScore is the mean score, from 0 to 1, of a bot that is stronger by elo.
func expectedScore(elo float64) float64 { return logistic(elo / eloPerLogit) }

func logistic(x float64) float64  { return 1 / (1 + math.Exp(-x)) }
func eloOf(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }
func normalCDF(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }

func around(elo, deviation float64) Rating {
	return Rating{elo, elo - z95*deviation, elo + z95*deviation}
}

// Counts holds how often each outcome came, from the worst to the best at even
// steps: losses, draws and wins, or the pairs that scored 0, ½, 1, 1½ and 2.
type Counts []float64

func (c Counts) value(outcome int) float64 { return float64(outcome) / float64(len(c)-1) }

// moments gives the mean score and its standard error, with extra added to the worst and the best count.
func (c Counts) moments(extra float64) (mean, deviation float64) {
	n, sum, squares := 2*extra, extra, extra
	for i, count := range c {
		value := c.value(i)
		n, sum, squares = n+count, sum+count*value, squares+count*value*value
	}
	mean = sum / n
	return mean, math.Sqrt(max(0, squares/n-mean*mean) / n)
}

// Difference estimates by how much the counted bot is stronger, and the
// likelihood that it is stronger at all, from the normal interval of its score.
//
// Where the outcomes are few, or that interval has no width or leaves 0 to 1, half
// a best and half a worst outcome are added, and it is taken on the Elo scale.
func (c Counts) Difference() (r Rating, superiority float64) {
	total := 0.0
	for _, count := range c {
		total += count
	}
	mean, deviation := c.moments(0)
	if low, high := mean-z95*deviation, mean+z95*deviation; total >= fewOutcomes && deviation > 1e-7 && low > 0 && high < 1 {
		return Rating{eloOf(mean), eloOf(low), eloOf(high)}, normalCDF((mean - 0.5) / deviation)
	}
	mean, deviation = c.moments(0.5)
	elo, spread := eloOf(mean), eloPerLogit*deviation/(mean*(1-mean))
	return around(elo, spread), normalCDF(elo / spread)
}
