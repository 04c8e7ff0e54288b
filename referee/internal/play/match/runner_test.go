package match

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestInOrderWaitsForASlowItem(t *testing.T) {
	lastPlayed := make(chan struct{})
	items := []int{0, 1, 2, 3, 4, 5}
	var got []int
	err := InOrder(t.Context(), &Runner{Jobs: 3}, slices.Values(items), func(_ context.Context, _ *Station, item int) (int, error) {
		switch item {
		case 0:
			<-lastPlayed
		case 5:
			close(lastPlayed)
		}
		return item, nil
	}, func(item int) error {
		got = append(got, item)
		return nil
	})
	if err != nil || !slices.Equal(got, items) {
		t.Errorf("%v, %v", got, err)
	}
}

func TestEachStopsAtAnErrorOrAPanic(t *testing.T) {
	endless := func(yield func(int) bool) {
		for i := 0; yield(i); i++ {
		}
	}
	for want, fail := range map[string]func() error{
		"no disk": func() error { return errors.New("no disk") },
		"a bug in the referee, at botmatch/referee/internal/match.": func() error { panic("oops") },
	} {
		err := Each(t.Context(), &Runner{Jobs: 2}, endless, func(_ context.Context, _ *Station, item int) error {
			if item == 10 {
				return fail()
			}
			return nil
		})
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
