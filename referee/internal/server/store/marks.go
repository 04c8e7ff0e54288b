package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// Marks are a bot's results in the contest's suite.
type Marks []Mark

// Mark is the result of one case.
type Mark struct {
	Case   string  `json:"case"`
	Passed bool    `json:"passed"`
	Points float64 `json:"points"`
	Max    float64 `json:"max"`
	Detail string  `json:"detail"`
}

// Total adds the marks up.
func (m Marks) Total() (total Mark) {
	for _, mark := range m {
		total.Points += mark.Points
		total.Max += mark.Max
	}
	return total
}

// Scan reads a column.
func (m *Marks) Scan(column any) error { return scanJSON(column, m) }

// Value makes a column.
func (m Marks) Value() (driver.Value, error) { return jsonColumn(m) }

func scanJSON(column, into any) error {
	if column == nil || column == "" {
		return nil
	}
	return json.Unmarshal(fmt.Append(nil, column), into)
}

func jsonColumn(value any) (driver.Value, error) {
	text, err := json.Marshal(value)
	return string(text), err
}
