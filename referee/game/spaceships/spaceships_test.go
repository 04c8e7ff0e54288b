package spaceships

import (
	"testing"

	"botmatch/referee/game/gametest"
)

func TestVectors(t *testing.T) { gametest.CheckVectors(t, Game) }
