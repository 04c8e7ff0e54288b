package mazeai

import (
	"math"
	"math/rand/v2"
	"slices"

	"botmatch/referee/game"
	"botmatch/referee/game/maze"
)

const (
	maxPlannedCells = 1 << 15 // on a larger board, distance fields cost too much time and memory
	maxSites        = 400
	surveyQuota     = 60_000 // cells measured in a move, which takes under a millisecond
	unreachable     = math.MaxUint16
)

// grid is a board with a wall of its own round it, row after row. A cell is an index.
type grid struct {
	cells []byte
	steps [game.Directions]int // what each direction adds to a cell
}

func (g *grid) load(p maze.Position) {
	width := len(p.Rows[0]) + 1
	g.steps = [game.Directions]int{game.Left: -1, game.Up: -width, game.Right: 1, game.Down: width}
	g.cells = g.cells[:0]
	for range width {
		g.cells = append(g.cells, maze.Wall)
	}
	for _, row := range p.Rows {
		g.cells = append(append(g.cells, row...), maze.Wall)
	}
	g.cells = append(g.cells, g.cells[:width]...)
}

func (g *grid) cell(at game.Point) int { return (at.Y+1)*g.steps[game.Down] + at.X }

func (g *grid) sameWalls(other *grid) bool {
	return g.steps == other.steps && slices.EqualFunc(g.cells, other.cells, func(a, b byte) bool { return (a == maze.Wall) == (b == maze.Wall) })
}

func isBot(content byte) bool { return content >= 'A' && content <= 'Z' }

// field holds the walking distances from one cell, with no bots in the way.
type field struct {
	cell     int
	distance []uint16 // by cell
	// capped[r] is the mean of min(r, distance): the expected walk to a new
	// coin or to an old one that is r away, whichever is nearer.
	capped []float32
	mean   float32 // of the distances: how remote the cell is
}

func (f *field) to(other *field) int { return int(f.distance[other.cell]) }

func (f *field) cappedAt(r int) float32 { return f.capped[min(r, len(f.capped)-1)] }

// terrain knows the distances in the part of the board that the bot can reach.
type terrain struct {
	*grid
	sites   []*field // where imagined coins appear: every cell, or on a large board a sample
	pending []int    // cells that are yet to become sites
	centre  *field   // the least remote site
	span    float32  // the mean distance between two cells
	area    int      // in cells
	byCell  map[int]*field
	recent  []int // cells in byCell that are not sites, oldest first
	queue   []int
}

func newTerrain(g *grid, start int, rng *rand.Rand) *terrain {
	t := &terrain{grid: g, byCell: map[int]*field{}}
	t.measure(start)
	t.pending = append(t.pending, t.queue...)
	t.area = len(t.pending)
	rng.Shuffle(len(t.pending), func(i, j int) { t.pending[i], t.pending[j] = t.pending[j], t.pending[i] })
	t.pending = t.pending[:min(len(t.pending), maxSites)]
	return t
}

// survey measures one move's share of the sites.
func (t *terrain) survey() {
	for cost := 0; cost < surveyQuota && len(t.pending) > 0; cost += len(t.cells) {
		site := t.measure(t.pending[0])
		t.pending, t.sites, t.byCell[site.cell] = t.pending[1:], append(t.sites, site), site
		t.span += (site.mean - t.span) / float32(len(t.sites))
		if t.centre == nil || site.mean < t.centre.mean {
			t.centre = site
		}
	}
}

// from returns the field of a cell, which is kept for a while.
func (t *terrain) from(cell int) *field {
	if t.byCell[cell] == nil {
		if len(t.recent) == 4*maxItems {
			delete(t.byCell, t.recent[0])
			t.recent = t.recent[1:]
		}
		t.byCell[cell], t.recent = t.measure(cell), append(t.recent, cell)
	}
	return t.byCell[cell]
}

// measure leaves the reachable cells in the queue, nearest first.
func (t *terrain) measure(start int) *field {
	distance := make([]uint16, len(t.cells))
	for cell := range distance {
		distance[cell] = unreachable
	}
	distance[start] = 0
	queue := append(t.queue[:0], start)
	for i := 0; i < len(queue); i++ {
		for _, step := range t.steps {
			if next := queue[i] + step; distance[next] == unreachable && t.cells[next] != maze.Wall {
				distance[next] = distance[queue[i]] + 1
				queue = append(queue, next)
			}
		}
	}
	t.queue = queue

	capped := make([]float32, 1, distance[queue[len(queue)-1]]+1)
	for i, cell := range queue {
		if r := len(capped); int(distance[cell]) == r { // this cell and all after it are at least r away
			capped = append(capped, capped[r-1]+float32(len(queue)-i)/float32(len(queue)-1))
		}
	}
	return &field{cell: start, distance: distance, capped: capped, mean: capped[len(capped)-1]}
}
