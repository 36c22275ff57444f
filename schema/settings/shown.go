package settings

import (
	"net/url"
	"strings"

	"neuralmind/schema/redact"
)

const hidden = "[hidden]"

// Shown is the value as it may be printed: without keys, tokens and passwords.
func (v Value) Shown() string {
	switch kind := v.Setting.Kind; {
	case v.Text == "":
	case kind == Secret:
		return hidden
	case kind == Address:
		address, _ := url.Parse(v.Text)
		if address.User != nil || address.RawQuery != "" {
			return address.Scheme + "://" + address.Host + address.Path + " " + hidden
		}
	case kind == Program:
		return redact.Mask(v.Text)
	}
	return v.Text
}

// Typed returns a value as files and JSON have it: a boolean, a number, a string, a list, or nil for none.
func (k *Kind) Typed(text string) any {
	switch {
	case text == "":
		return nil
	case k.form == switchForm:
		return Value{Text: text}.On()
	case k.form == numberForm:
		return Value{Text: text}.Number()
	case k.form == listForm:
		var items []any
		for item := range strings.SplitSeq(text, "\n") {
			items = append(items, item)
		}
		return items
	}
	return text
}
