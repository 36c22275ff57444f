package settings

import (
	"encoding/json"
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

// JSON is [Value.Shown] as a boolean, a number, a string, a list or null.
func (v Value) JSON() json.RawMessage {
	if v.Text == "" {
		return json.RawMessage("null")
	}
	return json.RawMessage(v.Setting.Kind.literal(v.Shown()))
}

// literal spells a value in the way that JSON, TOML and YAML share.
func (k *Kind) literal(text string) string {
	switch k.form {
	case switchForm, numberForm:
		return text
	case listForm:
		items := strings.Split(text, "\n")
		for i, item := range items {
			items[i] = quote(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return quote(text)
}

func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text) // a string always encodes
	return strings.TrimSpace(quoted.String())
}
