package httpserver

import (
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"neuralmind/neuralmind/internal/serving"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

var safetyHeaders = map[string]string{
	"Content-Security-Policy":      contentPolicy,
	"X-Content-Type-Options":       "nosniff",
	"X-Frame-Options":              "DENY",
	"Referrer-Policy":              "no-referrer",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Cache-Control":                "no-store",
}

// gate decides who gets in. Even loopback is open to other users, and to any page in the user's browser.
type gate struct {
	host    string
	address *net.TCPAddr
	// token is empty when none is asked for.
	token string
	// ticket stands for the token once, on the browser's command line, which other users can read.
	ticket      string
	ticketSpent atomic.Bool
}

func newGate(host string, address *net.TCPAddr, open bool) (g *gate, err error) {
	g = &gate{host: host, address: address}
	if !open {
		g.ticket = rand.Text()
		g.token, err = keptToken()
	}
	return g, err
}

// link is the page's address, with a token or ticket.
func (g *gate) link(token string) string {
	host := g.host
	if g.address.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	link := url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(g.address.Port)), Path: "/"}
	if token != "" {
		link.RawQuery = url.Values{"token": {token}}.Encode()
	}
	return link.String()
}

// cookieName has the port in it, because browsers share cookies among a host's ports.
func (g *gate) cookieName() string { return fmt.Sprint("neuralmind_", g.address.Port) }

func (g *gate) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safetyHeaders {
			w.Header().Set(name, value)
		}
		switch {
		case !g.knowsHost(r.Host):
			reply(w, nil, serving.Fail(serving.CodeDenied, "%q is not this server's name; use %s", r.Host, g.link("")))
		case isFromAnotherPage(r):
			reply(w, nil, serving.Fail(serving.CodeDenied, "pages from other origins may not call this server"))
		case g.trades(r):
			http.SetCookie(w, &http.Cookie{Name: g.cookieName(), Value: g.token, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
			http.Redirect(w, r, "/", http.StatusSeeOther)
		case g.admits(r):
			next.ServeHTTP(w, r)
		default:
			askForToken(w, r)
		}
	})
}

func askForToken(w http.ResponseWriter, r *http.Request) {
	const advice = `open the whole address that "neuralmind serve" printed, with its token`
	w.Header().Set("WWW-Authenticate", "Bearer")
	if r.URL.Path == "/" { // a person reads this
		http.Error(w, "To see this page, "+advice+".", http.StatusUnauthorized)
		return
	}
	reply(w, nil, serving.Fail(codeUnauthorized, `%s, or send "Authorization: Bearer TOKEN"`, advice))
}

// knowsHost refuses the names that a stranger's DNS could point here. The port is free, for tunnels.
func (g *gate) knowsHost(header string) bool {
	name := (&url.URL{Host: header}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil {
		return address.IsLoopback() || !g.address.IP.IsLoopback()
	}
	return strings.EqualFold(name, "localhost") || strings.EqualFold(name, g.host)
}

// isFromAnotherPage also covers GET, since even a question leaves a trace. Another page may only link to ours.
func isFromAnotherPage(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return site != "" && site != "same-origin" && site != "none" && r.URL.Path != "/"
}

func (g *gate) trades(r *http.Request) bool {
	if r.Method != http.MethodGet || r.URL.Path != "/" {
		return false
	}
	given := r.URL.Query().Get("token")
	return serving.SameToken(given, g.token) || serving.SameToken(given, g.ticket) && !g.ticketSpent.Swap(true)
}

func (g *gate) admits(r *http.Request) bool {
	if g.token == "" || r.URL.Path == healthPath || serving.Bears(r, g.token) {
		return true
	}
	cookie, err := r.Cookie(g.cookieName())
	return err == nil && serving.SameToken(cookie.Value, g.token)
}
