package sarif

import "neuralmind/schema/record"

// These are the parts of SARIF 2.1.0 that are written, under the standard's names.

const schemaAddress = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type document struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []run  `json:"runs"`
}

type run struct {
	Tool struct {
		Driver driver `json:"driver"`
	} `json:"tool"`
	AutomationDetails struct {
		ID string `json:"id"`
	} `json:"automationDetails,omitzero"`
	Bases       map[string]artifactLocation `json:"originalUriBaseIds"`
	Invocations [1]invocation               `json:"invocations"`
	Results     []result                    `json:"results"`
}

type driver struct {
	Name    string `json:"name"`
	Version string `json:"semanticVersion"`
	Rules   []rule `json:"rules"`
}

type invocation struct {
	Successful    bool           `json:"executionSuccessful"`
	Notifications []notification `json:"toolExecutionNotifications,omitempty"`
}

type notification struct {
	Message   message    `json:"message"`
	Locations []location `json:"locations,omitempty"`
}

type rule struct {
	ID      string  `json:"id"`
	Short   message `json:"shortDescription"`
	Full    message `json:"fullDescription"`
	Help    message `json:"help"`
	Default struct {
		Level record.Level `json:"level"`
	} `json:"defaultConfiguration"`
	Properties struct {
		Tags []string `json:"tags"`
	} `json:"properties"`
}

type result struct {
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        record.Level      `json:"level"`
	Message      message           `json:"message"`
	Locations    []location        `json:"locations"`
	Related      []location        `json:"relatedLocations,omitempty"`
	Fingerprints map[string]string `json:"partialFingerprints"`
	Properties   map[string]string `json:"properties,omitempty"`
}

type message struct {
	Text string `json:"text"`
}

type location struct {
	ID       int `json:"id,omitempty"`
	Physical struct {
		Artifact artifactLocation `json:"artifactLocation"`
		Region   region           `json:"region"`
	} `json:"physicalLocation"`
	Message message `json:"message,omitzero"`
}

type artifactLocation struct {
	URI  string `json:"uri"`
	Base string `json:"uriBaseId,omitempty"`
}

type region struct {
	StartLine int `json:"startLine"`
	EndLine   int `json:"endLine"`
}
