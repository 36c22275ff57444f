package settings

import (
	"errors"
	"fmt"
)

// LanguageModel is the user's [local_models] table: a server that speaks the OpenAI chat API.
type LanguageModel struct {
	Enabled                 bool
	Endpoint, Model, APIKey string
}

// LoadLanguageModel reads the table apart from [User], so that a mistake in it stops only what needs it.
func LoadLanguageModel() (LanguageModel, error) {
	enabled, endpoint := Own(chatEnabled), Own(chatEndpoint)
	model := LanguageModel{enabled.On(), endpoint.Text, Own(chatModel).Text, Own(chatKey).Text}
	err := errors.Join(UserFile().Err, errors.Join(enabled.Ignored...), errors.Join(endpoint.Ignored...))
	if err == nil && model.Enabled && (model.Endpoint == "" || model.Model == "") {
		err = fmt.Errorf("%s: [local_models] needs an endpoint and a model; correct the file", UserPath())
	}
	return model, err
}
