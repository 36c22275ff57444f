package session

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/stream"
)

// worthAlone is how close to the best score a hit must come to be shown without the best.
const worthAlone = 0.75

// offer is a hit, as a line and as something that a conversation may hold.
type offer struct {
	line stream.Line
	hit  record.Hit
	gift activity.Gift
}

// offers reads the hits and the notes, and passes on everything else.
func (r request) offers() (offers []offer, notes []record.Note, err error) {
	err = r.pipe.Each(func(line stream.Line) error {
		switch line.Type {
		case record.TypeNote:
			return stream.Collect(line, &notes)
		case record.TypeHit:
			return stream.Apply(line, func(hit record.Hit) error {
				offers = append(offers, offer{line.Clone(), hit, r.gift(hit)})
				return nil
			})
		}
		r.pipe.Pass(line)
		return nil
	})
	return offers, notes, err
}

// gift identifies a hit by its place and by the text that is there now.
func (r request) gift(hit record.Hit) activity.Gift {
	var content []byte
	if path, inside := r.project.Abs(hit.Path); inside {
		content, _ = safefile.Read(path) // a file that is gone differs from what was given, as it should
	}
	digest, number := sha256.New(), 0
	for line := range bytes.Lines(content) {
		if number++; hit.Lines.Contains(record.Span{number, number}) || hit.Lines == (record.Span{}) {
			digest.Write(line)
		}
	}
	return activity.Gift{
		Session: r.ID, Subagent: r.Subagent, Kind: activity.GivenHit, At: time.Now().UnixMicro(),
		Item: fmt.Sprint(memory.Stored(r.project, hit.Path), hit.Lines), Digest: fmt.Sprintf("%.12x", digest.Sum(nil)),
	}
}

// fresh keeps every hit when the memory cannot be read: a repeat is better than no answer.
func (r request) fresh() error {
	var held activity.Holdings
	err := r.consult(func(tx *sql.Tx) (err error) { // first, while earlier stages are still searching
		held, err = activity.Held(tx, r.ID, r.Subagent)
		return err
	})
	if err != nil {
		r.pipe.Emit(record.Diagnostic{Code: "memory", Reason: err.Error()})
	}
	offers, notes, err := r.offers()
	for _, n := range slices.DeleteFunc(notes, held.HasNote) {
		r.pipe.Emit(n)
	}
	for _, o := range offers {
		// Without the best hit, the leftovers would pass for the answer.
		leftover := held.Has(activity.GivenHit, offers[0].gift) &&
			(held.Has(activity.PassedOver, o.gift) || o.hit.Score < worthAlone*offers[0].hit.Score)
		if !held.Has(activity.GivenHit, o.gift) && !leftover {
			r.pipe.Pass(o.line)
		}
	}
	return err
}

func (r request) give() error {
	offers, notes, err := r.offers()
	switch {
	case err != nil:
		return err
	case !r.pipe.Ended():
		return stream.Unended(cli.ExitTruncated)
	}
	var batch activity.Batch
	for _, n := range notes {
		r.pipe.Emit(n)
		batch.Gifts = append(batch.Gifts, activity.NoteGift(r.ID, r.Subagent, n))
	}
	for _, o := range offers {
		if r.pipe.Pass(o.line); o.hit.Shown == "" || o.hit.Shown == record.ShownNothing {
			o.gift.Kind = activity.PassedOver
		}
		batch.Gifts = append(batch.Gifts, o.gift)
	}
	return activity.Enqueue(r.project, batch)
}
