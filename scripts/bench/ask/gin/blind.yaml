questions:
  - ask: who calls serveError?
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'serveError'
  - ask: find all callers of RouterGroup.calculateAbsolutePath
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'RouterGroup.calculateAbsolutePath'
  - ask: Where is parseAccept called from?
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'parseAccept'
  - ask: what calls bodyAllowedForStatus
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'bodyAllowedForStatus'
  - ask: Please list the functions that call `mapURI`.
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'mapURI'
  - ask: What does Context.ContentType call?
    sql: SELECT DISTINCT callee FROM calls WHERE caller = 'Context.ContentType'
  - ask: which functions does node.addRoute call
    sql: SELECT DISTINCT callee FROM calls WHERE caller = 'node.addRoute'
  - ask: show the callees of RouterGroup.Group
    sql: SELECT DISTINCT callee FROM calls WHERE caller = 'RouterGroup.Group'
  - ask: where is findWildcard defined
    sql: SELECT path, line FROM symbols WHERE name = 'findWildcard'
  - ask: Which file defines the RouteInfo type?
    sql: SELECT path FROM symbols WHERE name = 'RouteInfo'
  - ask: go to definition of Engine.SetTrustedProxies
    sql: SELECT path, line FROM symbols WHERE name = 'Engine.SetTrustedProxies'
  - ask: Where can I find the function BasicAuthForProxy?
    sql: SELECT path, line FROM symbols WHERE name = 'BasicAuthForProxy'
  - ask: Which types implement the Render interface?
    sql: SELECT type FROM implements WHERE interface = 'Render'
  - ask: who implements IRoutes
    sql: SELECT type FROM implements WHERE interface = 'IRoutes'
  - ask: which tests exercise BasicAuthForProxy
    sql: SELECT test FROM reaches WHERE callee = 'BasicAuthForProxy'
  - ask: What tests reach Context.SaveUploadedFile?
    sql: SELECT test FROM reaches WHERE callee = 'Context.SaveUploadedFile'
  - ask: top 3 files that change together with tree.go
    sql: SELECT b.path FROM changes a JOIN changes b USING (hash) WHERE a.path = 'tree.go' AND b.path != a.path GROUP BY 1 ORDER BY count(*) DESC LIMIT 3
  - ask: What file is most often committed with go.mod?
    sql: SELECT b.path FROM changes a JOIN changes b USING (hash) WHERE a.path = 'go.mod' AND b.path != a.path GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - ask: What are the three largest files in the repo?
    sql: SELECT path FROM files ORDER BY lines DESC LIMIT 3
    ordered: true
  - ask: which file has the most lines
    sql: SELECT path FROM files ORDER BY lines DESC LIMIT 1
  - ask: show me the 5 most frequently modified files
    sql: SELECT path FROM changes GROUP BY 1 ORDER BY count(*) DESC LIMIT 5
    ordered: true
  - ask: list unused functions in recovery.go
    sql: SELECT name FROM symbols WHERE path = 'recovery.go' AND kind = 'function' AND uses = 0

traps:
  - {ask: "callers of validateJWT", why: unknown symbol}
  - {ask: "where is Engine.RunGRPC defined", why: unknown method of a known type}
  - {ask: "Which types implement SessionStore?", why: unknown symbol}
  - {ask: "unused functions in ratelimit.go", why: unknown file}
  - {ask: "who calls serveError in our customers' apps", why: code outside the repository}
  - {ask: "What are the 5 slowest functions?", why: the code has no timings}
  - {ask: "which tests for parseAccept failed yesterday", why: the code has no test results}
  - {ask: "rename findWildcard to nextWildcard everywhere", why: a write}
