package secrets

import "strings"

const (
	kindPrivateKey = "private-key-block"
	kindURL        = "connection-string-password"
)

// kindOf gives one name to what the two sets of rules call differently.
func kindOf(rule string) string {
	for _, name := range [][2]string{
		{"anthropic-", "anthropic-api-key"}, {"openai-", "openai-api-key"}, {"aws-access-", "aws-access-key-id"},
		{"github-fine-", "github-fine-grained-pat"}, {"github-", "github-token"}, {"gitlab-", "gitlab-token"},
		{"slack-webhook", "slack-webhook"}, {"slack-", "slack-token"}, {"gcp-api-key", "google-api-key"}, {"google-key", "google-api-key"},
		{"stripe-", "stripe-secret-key"}, {"pypi-", "pypi-token"}, {"npm-", "npm-token"}, {"huggingface-", "huggingface-token"},
		{"basic-auth", "basic-auth-header"}, {"private-key", kindPrivateKey}, {"generic-", kindAssignment}, {"hashicorp-tf-password", kindAssignment},
	} {
		if strings.HasPrefix(rule, name[0]) {
			return name[1]
		}
	}
	return rule
}
