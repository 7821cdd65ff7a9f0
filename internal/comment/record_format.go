package comment

import (
	"errors"
	"time"

	"github.com/score-trajectory/score-trajectory/internal/trajectory"
)

// storedRecord is version 1 of the record's JSON. Fields may be added, never changed.
type storedRecord struct {
	Shown     []storedFall     `json:"shown,omitempty"`
	After     int64            `json:"after"`
	Decisions []storedDecision `json:"decisions,omitempty"`
}

type storedDecision struct {
	Choice     trajectory.Choice `json:"choice"`
	By         string            `json:"by"`
	At         int64             `json:"at"`
	Reason     string            `json:"reason,omitempty"`
	ReasonFrom int64             `json:"reason_from,omitempty"`
	Label      string            `json:"label"`
	Event      int64             `json:"event"`
	Contested  bool              `json:"contested,omitempty"`
	Falls      []storedFall      `json:"falls"`
}

// storedFall keeps values as text, because a panel's mean can be a fraction.
type storedFall struct {
	Paper  string            `json:"paper,omitempty"`
	Key    trajectory.Key    `json:"key"`
	Name   string            `json:"name"`
	Status trajectory.Status `json:"status"`
	Before string            `json:"before,omitempty"`
	After  string            `json:"after,omitempty"`
	Median string            `json:"median,omitempty"`
}

func storedRecordOf(r trajectory.LabelRecord) storedRecord {
	stored := storedRecord{Shown: storedFallsOf(r.Shown), After: r.After}
	for _, d := range r.Decisions {
		stored.Decisions = append(stored.Decisions, storedDecision{
			Choice: d.Choice, By: d.By, At: d.At.Unix(), Reason: d.Reason, ReasonFrom: d.ReasonFrom,
			Label: d.Label, Event: d.Event, Contested: d.Contested, Falls: storedFallsOf(d.Falls),
		})
	}
	return stored
}

func storedFallsOf(falls trajectory.Falls) []storedFall {
	var stored []storedFall
	for _, f := range falls {
		stored = append(stored, storedFall{f.Paper, f.Key, f.Name, f.Status, f.Before.Exact(), f.After.Exact(), f.Median.Exact()})
	}
	return stored
}

func (s storedRecord) record() (trajectory.LabelRecord, error) {
	shown, err := readStoredFalls(s.Shown)
	if err != nil {
		return trajectory.LabelRecord{}, err
	}
	r := trajectory.LabelRecord{Shown: shown, After: s.After}
	for _, d := range s.Decisions {
		falls, err := readStoredFalls(d.Falls)
		if err != nil {
			return trajectory.LabelRecord{}, err
		}
		r.Decisions = append(r.Decisions, trajectory.LabelDecision{
			Decision: trajectory.Decision{Choice: d.Choice, By: d.By, At: time.Unix(d.At, 0).UTC(), Reason: d.Reason, Falls: falls},
			Label:    d.Label, Event: d.Event, ReasonFrom: d.ReasonFrom, Contested: d.Contested,
		})
	}
	return r, nil
}

func readStoredFalls(stored []storedFall) (trajectory.Falls, error) {
	var falls trajectory.Falls
	for _, f := range stored {
		before, errBefore := trajectory.ParseValue(f.Before)
		after, errAfter := trajectory.ParseValue(f.After)
		median, errMedian := trajectory.ParseValue(f.Median)
		if err := errors.Join(errBefore, errAfter, errMedian); err != nil {
			return nil, err
		}
		falls = append(falls, trajectory.Fall{
			Paper: f.Paper, Dimension: trajectory.Dimension{Key: f.Key, Name: f.Name},
			Status: f.Status, Before: before, After: after, Median: median,
		})
	}
	return falls, nil
}
