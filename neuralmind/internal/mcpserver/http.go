package mcpserver

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/settings"
)

const idleSession = 12 * time.Hour

// serveHTTP needs a token even on loopback, where other users and web pages can reach.
func serveHTTP(ctx context.Context, server *mcp.Server, port uint16, log io.Writer) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w; choose another --port", err)
	}
	given := settings.Own(settings.MCPToken).Text
	token := cmp.Or(given, rand.Text())
	shown := token
	if given != "" {
		shown = "$NEURALMIND_MCP_TOKEN"
	}
	fmt.Fprintf(log, "Serving MCP at http://%s/mcp\nSend the header \"Authorization: Bearer %s\"\n", listener.Addr(), shown)

	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{SessionTimeout: idleSession, PropagateRequestCancellation: true})
	routes := http.NewServeMux()
	routes.Handle("/mcp", http.NewCrossOriginProtection().Handler(requireToken(token, handler)))
	web := &http.Server{Handler: routes, ReadHeaderTimeout: serving.HeaderLimit}
	context.AfterFunc(ctx, func() { web.Close() })
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func requireToken(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !serving.Bears(r, token) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, `send the header "Authorization: Bearer TOKEN", with the token that the server was started with`, http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}
