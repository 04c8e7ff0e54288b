package contest

import (
	"time"

	"botmatch/referee/internal/server/refusal"
	"botmatch/referee/internal/server/store"
	"botmatch/referee/internal/text/phrase"
)

// Challenge queues unrated matches between two teams' active bots.
func (c *Contest) Challenge(team store.Team, opponent int64) error {
	return c.Change(func(tx store.Tx) error {
		other, err := tx.Team(opponent)
		if err != nil {
			return err
		}
		left, err := c.ChallengesLeft(tx.Queries, team)
		switch {
		case err != nil:
			return err
		case team.Active == 0:
			return refusal.Conflict.Errorf("Your team has no active bot yet. Submit one first.")
		case other.Active == 0 || other.Disabled || other.ID == team.ID:
			return refusal.Invalid.Errorf("That team has no bot to challenge. Choose one from the list.")
		case left == 0:
			return refusal.TooOften.Errorf("A team may make %s in 24 hours. Try again later, or watch your ladder matches.", phrase.Count(c.Config().Limits.ChallengesPerDay, "challenge"))
		}
		return tx.AddChallenge(team.ID, opponent)
	})
}

// ChallengesLeft is how many a team may still make today.
func (c *Contest) ChallengesLeft(q store.Queries, team store.Team) (int, error) {
	made, err := q.Challenges(team.ID, store.At(time.Now().Add(-24*time.Hour)))
	return max(0, c.Config().Limits.ChallengesPerDay-len(made)), err
}
