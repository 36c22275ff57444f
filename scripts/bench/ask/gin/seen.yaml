questions:
  - ask: who calls redirectRequest
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'redirectRequest'
  - ask: What are the callers of debugPrintError?
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'debugPrintError'
  - ask: which functions call Engine.handleHTTPRequest?
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'Engine.handleHTTPRequest'
  - ask: Could you show me who calls `joinPaths()`?
    sql: SELECT DISTINCT caller FROM calls WHERE callee = 'joinPaths'
  - ask: what does RouterGroup.handle call
    sql: SELECT DISTINCT callee FROM calls WHERE caller = 'RouterGroup.handle'
  - ask: Which functions are called by processAccounts?
    sql: SELECT DISTINCT callee FROM calls WHERE caller = 'processAccounts'
  - ask: callees of redirectFixedPath
    sql: SELECT DISTINCT callee FROM calls WHERE caller = 'redirectFixedPath'
  - ask: Where is cleanPath defined?
    sql: SELECT path, line FROM symbols WHERE name = 'cleanPath'
  - ask: definition of Context.ShouldBindJSON
    sql: SELECT path, line FROM symbols WHERE name = 'Context.ShouldBindJSON'
  - ask: where's the LoggerConfig struct declared
    sql: SELECT path, line FROM symbols WHERE name = 'LoggerConfig'
  - ask: What implements HTMLRender?
    sql: SELECT type FROM implements WHERE interface = 'HTMLRender'
  - ask: implementations of the setter interface
    sql: SELECT type FROM implements WHERE interface = 'setter'
  - ask: Which tests reach WrapF?
    sql: SELECT test FROM reaches WHERE callee = 'WrapF'
  - ask: what tests cover ErrorLoggerT
    sql: SELECT test FROM reaches WHERE callee = 'ErrorLoggerT'
  - ask: Which file changes most often with context.go?
    sql: SELECT b.path FROM changes a JOIN changes b USING (hash) WHERE a.path = 'context.go' AND b.path != a.path GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - ask: top 5 largest files by lines
    sql: SELECT path, lines FROM files ORDER BY 2 DESC LIMIT 5
    ordered: true
  - ask: What is the biggest file?
    sql: SELECT path FROM files ORDER BY lines DESC LIMIT 1
  - ask: 3 most changed files
    sql: SELECT path FROM changes GROUP BY 1 ORDER BY count(*) DESC LIMIT 3
    ordered: true
  - ask: Which file has the most commits?
    sql: SELECT path FROM changes GROUP BY 1 ORDER BY count(*) DESC LIMIT 1
  - ask: unreferenced functions in utils.go
    sql: SELECT name FROM symbols WHERE path = 'utils.go' AND kind = 'function' AND uses = 0
  - ask: Which functions in ginS/gins.go are never referenced?
    sql: SELECT name FROM symbols WHERE path = 'ginS/gins.go' AND kind = 'function' AND uses = 0

traps:
  - {ask: "who calls parseGraphQLQuery", why: unknown symbol}
  - {ask: "Where is Context.ShouldBindCSV defined?", why: unknown method of a known type}
  - {ask: "what implements WebSocketUpgrader", why: unknown symbol}
  - {ask: "what changes with middleware/cors.go", why: unknown file}
  - {ask: "what does Bind call", why: a function and many methods have that name}
  - {ask: "who calls cleanPath most often in production", why: the code has no run-time counts}
  - {ask: "which tests that reach WrapF are flaky", why: the code has no test results}
  - {ask: "top 0 largest files", why: number out of range}
  - {ask: "Which files will change most next year?", why: a prediction}
  - {ask: "remove the unreferenced symbols", why: a write}
