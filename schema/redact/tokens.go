package redact

import "strings"

// tokenFormat is a credential that its issuer marks with a prefix.
type tokenFormat struct {
	kind string
	// prefixes are separated by spaces.
	prefixes string
	class    func(byte) bool
	// length is the least number of bytes after the prefix.
	length int
}

func tokenDetectors() (detectors []detector) {
	isCapital := func(b byte) bool { return isUpper(b) || isDigit(b) }
	isPath := func(b byte) bool { return isName(b) || b == '/' }
	isPadded := func(b byte) bool { return isName(b) || isBase64(b) }
	isHex := func(b byte) bool { return isDigit(b) || 'a' <= b && b <= 'f' }
	for _, format := range []tokenFormat{
		{"aws-access-key", "AKIA ASIA ABIA ACCA", isCapital, 16},
		{"github-token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", isWord, 20},
		{"gitlab-token", "glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glft- glffct- glimt- glagent- GR1348941", isName, 20},
		{"slack-token", "xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-", isName, 10},
		{"slack-webhook", "hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/", isPath, 24},
		{"discord-webhook", "discord.com/api/webhooks/", isPath, 40},
		{"stripe-key", "sk_live_ sk_test_ rk_live_ rk_test_ sk_prod_ rk_prod_ whsec_", isAlnum, 16},
		{"anthropic-key", "sk-ant-", isName, 20},
		{"openai-key", "sk-", isName, 20},
		{"google-key", "AIza GOCSPX-", isName, 28},
		{"google-token", "ya29.", isDotted, 30},
		{"npm-token", "npm_", isAlnum, 30},
		{"pypi-token", "pypi-Ag", isName, 30},
		{"rubygems-key", "rubygems_", isAlnum, 40},
		{"huggingface-token", "hf_", isAlnum, 30},
		{"groq-key", "gsk_", isAlnum, 40},
		{"xai-key", "xai-", isAlnum, 40},
		{"sendgrid-key", "SG.", isDotted, 60},
		{"digitalocean-token", "dop_v1_ doo_v1_ dor_v1_", isAlnum, 40},
		{"shopify-token", "shpat_ shpss_ shpca_ shppa_", isAlnum, 32},
		{"docker-token", "dckr_pat_", isName, 24},
		{"vault-token", "hvs. hvb.", isName, 24},
		{"linear-key", "lin_api_", isAlnum, 32},
		{"age-key", "AGE-SECRET-KEY-1", isCapital, 50},
		{"1password-token", "ops_eyJ", isBase64, 100},
		{"alibaba-key", "LTAI", isAlnum, 20},
		{"artifactory-key", "AKCp", isAlnum, 60},
		{"atlassian-token", "ATATT3", isPadded, 100},
		{"bedrock-key", "ABSK", isBase64, 100},
		{"brevo-key", "xkeysib-", isName, 64},
		{"databricks-token", "dapi", isHex, 32},
		{"doppler-token", "dp.pt.", isAlnum, 40},
		{"dynatrace-token", "dt0c01.", isDotted, 80},
		{"flyio-token", "fm2_ fm1a_ fm1r_", isBase64, 100},
		{"grafana-token", "glsa_ glc_", isPadded, 32},
		{"heroku-key", "HRKU-", isName, 36},
		{"new-relic-key", "NRAK-", isCapital, 27},
		{"notion-token", "ntn_", isAlnum, 40},
		{"perplexity-key", "pplx-", isAlnum, 40},
		{"planetscale-token", "pscale_tkn_ pscale_pw_ pscale_oauth_", isName, 32},
		{"postman-key", "PMAK-", isName, 50},
		{"pulumi-token", "pul-", isHex, 40},
		{"sentry-token", "sntryu_ sntrys_", isPadded, 60},
		{"sourcegraph-token", "sgp_", isWord, 40},
		{"square-token", "sq0atp- sq0csp-", isName, 22},
	} {
		for prefix := range strings.FieldsSeq(format.prefixes) {
			detectors = append(detectors, detector{prefix, func(text string, at int) secret { return format.detect(text, at, prefix) }})
		}
	}
	return append(detectors, detector{"eyJ", detectJWT})
}

func (f tokenFormat) detect(text string, at int, prefix string) secret {
	if !strings.HasPrefix(text[at:], prefix) || !startsToken(text, at) {
		return secret{}
	}
	end := skip(text, at+len(prefix), f.class)
	body := text[at+len(prefix) : end]
	// Without digits, only a body of the issuer's exact shape is not taken for a name.
	isExact := len(body) == f.length && all(body, isUpper) || len(body) >= 30 && all(body, isAlnum)
	if len(body) < f.length || !isExact && count(body, isDigit) == 0 && !looksRandom(body) || strings.Trim(body, "xX0_-/") == "" {
		return secret{}
	}
	return secret{at, end, f.kind}
}

// startsToken is false inside a longer name, unless an escape such as \n comes before.
func startsToken(text string, at int) bool {
	before := byteAt(text, at-1)
	return !isAlnum(before) && (before != '-' || !isAlnum(byteAt(text, at-2))) || byteAt(text, at-2) == '\\'
}

func detectJWT(text string, at int) secret {
	if !strings.HasPrefix(text[at:], "eyJ") || !startsToken(text, at) {
		return secret{}
	}
	end := at
	for part := range 3 {
		if part > 0 && byteAt(text, end) != '.' {
			return secret{}
		}
		start := end + min(part, 1)
		if end = skip(text, start, isName); end-start < 8 {
			return secret{}
		}
	}
	return secret{at, end, "jwt"}
}
