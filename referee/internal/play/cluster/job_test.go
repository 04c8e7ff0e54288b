package cluster

import (
	"strings"
	"testing"

	"botmatch/referee/internal/play/match"
)

func TestAJobUnderOtherRulesIsDeclined(t *testing.T) {
	s := &service{worker: &Worker{}}
	if _, err := s.equip(job{Spec: match.Spec{Game: "tron"}, Rules: 999}); err == nil || !strings.Contains(err.Error(), "version 999 of the rules of tron") {
		t.Error(err)
	}
}
