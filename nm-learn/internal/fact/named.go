package fact

import (
	"database/sql"
	"encoding/json"
	"strings"

	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/words"
)

// Named returns the ids of the newest facts that hold and whose subject a question names.
func Named(tx *sql.Tx, question string, limit int) ([]string, error) {
	const maxWords, maxName = 200, 4
	var some bool
	if err := tx.QueryRow("SELECT EXISTS (SELECT 1 FROM facts)").Scan(&some); err != nil || !some {
		return nil, err
	}
	fields, keys := strings.Fields(question), []string{}
	for first := range min(len(fields), maxWords) {
		for end := first + 1; end <= min(len(fields), first+maxName); end++ {
			name := strings.Join(fields[first:end], " ")
			if key := entityKey(strings.TrimRight(name, "?!")); !words.IsStop(key) {
				keys = append(keys, key)
			}
		}
	}
	list, _ := json.Marshal(keys) // strings always encode
	return memory.Strings(tx, `SELECT note FROM facts WHERE subject_key IN (SELECT value FROM json_each(?)) AND valid_to IS NULL
		ORDER BY valid_from DESC LIMIT ?`, string(list), limit)
}
