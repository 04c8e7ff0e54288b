package tronai

import "math"

type Params struct {
	BombShare                                         int
	Eval                                              func(*survey) int `json:"-"`
	Futility, LMR, SoloMode, Extend, Settle, SpeedExt int
}

var P = Params{BombShare: 70, Eval: boot, Extend: 1, SpeedExt: 1, LMR: 1, Settle: 4000}

type survey struct {
	own, other territory
	whole      bool
	armor      [2]int
	breach     [2]int
	sprung     int
	speed      int
	like       int
}

func (v *survey) apart() bool { return v.whole && v.own.front == 0 }

func (v *survey) canRejoin() bool {
	return v.armor[0]+v.armor[1]+v.own.armors+v.other.armors+v.own.bombs+v.other.bombs > 0
}

func (s *surveyor) survey(b *board, v *survey) {
	*v = survey{whole: s.divide(b), speed: b.speed, sprung: b.traps[b.mover] - b.traps[1-b.mover], like: 1 - (b.heads[0]^b.heads[1])&1}
	v.own, v.other = s.measure(b, b.mover), s.measure(b, 1-b.mover)
	if b.armor[0] || b.armor[1] {
		c := s.armoredCells(b)
		v.breach = [2]int{c[b.mover] - v.own.cells, c[1-b.mover] - v.other.cells}
		if b.armor[b.mover] {
			v.armor[0] = 1
		}
		if b.armor[1-b.mover] {
			v.armor[1] = 1
		}
	}
}

func boot(v *survey) int {
	f := func(t *territory, i int) float64 {
		return .35*float64(t.fill) + .35*float64(t.held) + .09*float64(t.edges) + 6*float64(v.armor[i]) + 4*float64(t.armors) + 2*float64(t.traps) + .2*float64(v.breach[i])
	}
	lead := f(&v.own, 0) - f(&v.other, 1) - .5 - .7*float64(v.speed) + 3*float64(v.sprung)
	doubt := 1 + 2.5*math.Sqrt(float64(v.own.front))
	if v.canRejoin() {
		doubt += 5
	}
	return int(1000 * lead / doubt)
}
