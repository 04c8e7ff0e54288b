package tronai

// An owner is 0 for a cell that nobody has reached, or one of these. The sum
// of four neighbours' owners holds each seat's count in three bits of its own.
const (
	ownedBy0 = 1
	ownedBy1 = 8
	blocked  = 64
)

var ownerMarks = [2]byte{ownedBy0, ownedBy1}

// wave is a breadth-first search that advances one step at a time.
type wave struct {
	cells      []int32 // in the order reached, up to end
	start, end int     // of the newest layer
	mark       byte
}

func (w *wave) reset(mark byte) { w.start, w.end, w.mark = 0, 0, mark }

func (w *wave) add(cell int, owner []byte) {
	w.cells[w.end], owner[cell] = int32(cell), w.mark
	w.end++
}

func (w *wave) reached() []int32 { return w.cells[:w.end] }

func (w *wave) moving() bool { return w.start < w.end }

// advance claims the unowned neighbours of the newest layer.
func (w *wave) advance(owner []byte, stride int32) {
	cells, end, mark := w.cells, w.end, w.mark
	claim := func(cell int32) {
		if owner[cell] == 0 {
			owner[cell], cells[end] = mark, cell
			end++
		}
	}
	for _, cell := range cells[w.start:end] {
		claim(cell - 1)
		claim(cell + 1)
		claim(cell - stride)
		claim(cell + stride)
	}
	w.start, w.end = w.end, end
}
