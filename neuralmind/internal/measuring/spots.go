package measuring

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// spot names a symbol in a --blind-spots file, by its id or by a name and file.
type spot struct {
	ID, Name, Label, File string
	FilePath              string `json:"file_path"`
	SourceFile            string `json:"source_file"`
}

func (s spot) names(t record.Trial) bool {
	name := strings.TrimSuffix(cmp.Or(s.Name, s.Label), "()")
	return s.ID == t.ID || cmp.Or(s.FilePath, s.File, s.SourceFile) == t.Gold[0] && strings.HasSuffix("."+t.Label, "."+name+"()")
}

// spots is the output of "probe --json", or just its list.
type spots []spot

func (s *spots) UnmarshalJSON(data []byte) error {
	var report struct {
		List json.RawMessage `json:"blind_spots"`
	}
	if json.Unmarshal(data, &report) == nil && report.List != nil {
		data = report.List
	}
	if json.Unmarshal(data, (*[]spot)(s)) != nil {
		return errors.New("it holds no list of blind spots")
	}
	return nil
}

func (c *optimizeDocs) named(trials []record.Trial) ([]record.Trial, error) {
	var wanted spots
	err := readSavedProbe(c.BlindSpots, &wanted)
	return slices.DeleteFunc(trials, func(t record.Trial) bool {
		return !slices.ContainsFunc(wanted, func(s spot) bool { return s.names(t) })
	}), err
}
