package serving

import (
	"crypto/subtle"
	"net/http"
	"strings"
	"time"
)

// HeaderLimit is how long a client may take over a request's headers.
const HeaderLimit = 10 * time.Second

// SameToken takes as long whichever byte is wrong. An empty token matches nothing.
func SameToken(given, token string) bool {
	return token != "" && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
}

// Bears reports whether a request has the token in its Authorization header.
func Bears(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && SameToken(given, token)
}
