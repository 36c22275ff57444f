package settingsfile

import (
	"context"
	"errors"

	"neuralmind/schema/record"
)

// Rewrite changes the text of a file that has no Format, in the encoding that it
// was saved in and with a backup. After an error, the file is as it was.
func (f File) Rewrite(ctx context.Context, change func(text string) string) error {
	old, err := f.read()
	if err != nil {
		return err
	}
	f.Content = change(old.text)
	result, err := f.Apply(ctx, Request{})
	if err == nil && result.Outcome == record.OutcomeUnchanged {
		return errors.New("another program changed it just now; try again")
	}
	return err
}
