package mazeai

import (
	_ "embed"
	"math"
	"sync"

	"botmatch/referee/game"
)

const senseUnits = 24

type senses [senseUnits]float32

// instinct is a network that estimates the risk of being shut in, if the champion does its best not to be.
// One layer of rectified units judges each branch alike, and a second their sum.
type instinct struct {
	Branch  [branchNotes][grades]senses
	Overall [overallNotes][grades]senses
	Joint   [senseUnits]senses
	Output  senses
	Bias    float32
}

// instinctWeights is an instinct in little-endian order. scripts/fit-maze writes it.
//
//go:embed instinct.bin
var instinctWeights []byte

var trainedInstinct = sync.OnceValue(func() *instinct { return decode[instinct]("instinct.bin", instinctWeights) })

// feeling holds the units' values for one outlook.
type feeling struct {
	outlook
	branch     [game.Directions]senses
	sum, joint senses
	risk       float32
}

// add is written out, since the compiler does not unroll loops.
func (s *senses) add(factor float32, other *senses) {
	for u := 0; u < senseUnits; u += 8 {
		a, b := (*[8]float32)(s[u:]), (*[8]float32)(other[u:])
		a[0], a[1], a[2], a[3] = a[0]+float32(factor*b[0]), a[1]+float32(factor*b[1]), a[2]+float32(factor*b[2]), a[3]+float32(factor*b[3])
		a[4], a[5], a[6], a[7] = a[4]+float32(factor*b[4]), a[5]+float32(factor*b[5]), a[6]+float32(factor*b[6]), a[7]+float32(factor*b[7])
	}
}

func (s *senses) dot(other *senses) (sum float32) {
	for u, value := range s {
		sum += float32(value * other[u])
	}
	return sum
}

// rectify clears the negative values by their sign bits, since a branch would be mispredicted half the time.
func (s *senses) rectify() {
	for u, value := range s {
		bits := math.Float32bits(value)
		s[u] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
	}
}

// gather sums the rows that some notes select.
func (s *senses) gather(rows [][grades]senses, notes []uint8) {
	for u := 0; u < senseUnits; u += 8 {
		var a, b, c, d, e, f, g, h float32 // eight sums at once stay in registers
		for note, grade := range notes {
			w := (*[8]float32)(rows[note][grade][u:])
			a, b, c, d, e, f, g, h = a+w[0], b+w[1], c+w[2], d+w[3], e+w[4], f+w[5], g+w[6], h+w[7]
		}
		*(*[8]float32)(s[u:]) = [8]float32{a, b, c, d, e, f, g, h}
	}
}

// feel fills in a feeling from its outlook.
func (n *instinct) feel(f *feeling) {
	f.sum = senses{}
	for b := range f.exits {
		f.branch[b].gather(n.Branch[:], f.branches[b][:])
		f.branch[b].rectify()
		f.sum.add(1, &f.branch[b])
	}
	f.joint.gather(n.Overall[:], f.overall[:])
	for u, value := range &f.sum {
		if value > 0 {
			f.joint.add(value, &n.Joint[u])
		}
	}
	f.joint.rectify()
	f.risk = float32(1 / (1 + math.Exp(-float64(f.joint.dot(&n.Output)+n.Bias))))
}

// safest fills in the feeling of each of the champion's exits, of which there is at least one, and returns the least risky.
func (n *instinct) safest(s *scene, exits ways, feelings *[game.Directions]feeling) game.Direction {
	best := exits.first()
	for ; exits != 0; exits &= exits - 1 {
		f := &feelings[exits.first()]
		s.look(exits.first(), &f.outlook)
		n.feel(f)
		if f.risk < feelings[best].risk {
			best = exits.first()
		}
	}
	return best
}
