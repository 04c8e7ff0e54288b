package game

// Picture is a position as data, which the terminal and the web page each draw.
// Its points count from the picture's own top left cell.
type Picture struct {
	Width, Height int
	Cells         []Sprite // the ground, row by row
	Pieces        []Piece  // on top of it, later ones uppermost
	Line          []Point  // cells to mark, such as a winning line
	Caption       string   // what concerns no single seat, as in "round 2 of 5"
	Seats         []Status // by seat

	Changed []Point       // cells to mark as the last move
	Legend  []LegendEntry // if nil, a viewer makes one from the shapes
	Text    string        // lines to show in place of the cells, safe to print

	Measure string // what each Status.Value counts, as in "lives"; empty if nothing

	// Origin is the game's own coordinate of the top left cell, so that a
	// viewer can hold steady a picture that grows or moves.
	Origin Point
}

// LegendEntry says what a sprite stands for.
type LegendEntry struct {
	Sprite
	Name string
}

// Nowhere is the At of a choice that has no place in the picture.
var Nowhere = Point{-1, -1}

// NoSeat is the Seat of a sprite that belongs to nobody.
const NoSeat = -1

// Sprite is the look of a cell or a piece.
type Sprite struct {
	Shape Shape
	Glyph string // in plain text: one or two columns wide
	Seat  int    // whose colour it takes, or NoSeat

	Colour string // as #rrggbb, in place of its seat's or its shape's; mostly empty
}

// Piece is something that stands on the ground.
type Piece struct {
	Sprite
	At      Point
	Heading Point // the step that it faces or last made; zero if none
}

// Status is how a seat stands.
type Status struct {
	Value float64 // charted over time
	Text  string  // short, as in "5 lives" or "walked into a wall"
	Out   bool    // dead, crashed or forfeited
}

// Choice is a legal move, with what a person needs to pick it.
type Choice struct {
	Move string // the words after MOVE
	// Arrow names the arrow key that plays it: LEFT, UP, RIGHT or DOWN.
	// Where it is empty, the move is picked by putting a cursor on At.
	Arrow string
	At    Point // in the present picture
}

// Shape names a drawing. A viewer draws the glyph of one that it does not know.
type Shape string

// Shapes of the ground.
const (
	Floor   Shape = "floor"
	Wall    Shape = "wall"
	Barrier Shape = "barrier"
	Trail   Shape = "trail"   // a barrier that a seat left behind
	Outside Shape = "outside" // ground that can be entered, at a cost
	Hole    Shape = "hole"    // an open slot of an upright board
	Space   Shape = "space"
	Sun     Shape = "sun"
	Felt    Shape = "felt" // a card table
)

// Shapes of things that lie on the ground or move over it.
const (
	Runner Shape = "runner" // a bot's own marker
	Coin   Shape = "coin"
	Gem    Shape = "gem"
	Armor  Shape = "armor"
	Speed  Shape = "speed"
	Bomb   Shape = "bomb"
	Trap   Shape = "trap"
	Tank   Shape = "tank"
	Bullet Shape = "bullet"
	Disc   Shape = "disc"
	Card   Shape = "card"
	Dog    Shape = "dog"
	Ship   Shape = "ship"
	Wreck  Shape = "wreck"
	Label  Shape = "label" // the glyph alone
	Token  Shape = "token" // a counter with a large glyph
	Tile   Shape = "tile"  // the glyph on a coloured square
	Letter Shape = "letter"
)

// Grounds and Things list the shapes.
var (
	Grounds = []Shape{Floor, Wall, Barrier, Trail, Outside, Hole, Space, Sun, Felt}
	Things  = []Shape{Runner, Coin, Gem, Armor, Speed, Bomb, Trap, Tank, Bullet, Disc, Card, Dog, Ship, Wreck, Label, Token, Tile, Letter}
)

// Colours are those that a user's game and a bot's marks may name.
var Colours = map[string]string{
	"red": "#e5484d", "orange": "#f7862f", "yellow": "#f5d03b", "gold": "#e0b020", "green": "#2fb765", "cyan": "#1fc7c7", "blue": "#3b8cf0",
	"purple": "#a468e8", "magenta": "#e050c8", "pink": "#ff8ab0", "brown": "#9c6b45", "black": "#1d2129", "white": "#ffffff",
	"grey": "#9aa3b2", "gray": "#9aa3b2",
}
