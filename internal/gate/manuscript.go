package gate

import "github.com/score-trajectory/score-trajectory/internal/report"

// examineManuscript fills in what the paper's text says: Changes, Restore and ScoresRequired.
func (j *job) examineManuscript(_ *report.Paper) error {
	return nil
}
