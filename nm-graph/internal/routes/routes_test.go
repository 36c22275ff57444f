package routes

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/project"
)

const express = "const express = require('express'); const app = express(); module.exports = app;\n"

var cases = []struct {
	name  string
	files map[string]string
	want  string
}{
	{"mounts, chains and loops", map[string]string{
		"app.ts": `import express from 'express'; import { users } from './routes/index.js'
			export function make() { const app = express(); const api = express.Router()
				for (const { at, router } of [{ at: '/users', router: users }]) api.use(at, auth(), router)
				app.use('/v' + '1', api); app.get('env'); return app }
			// app.get('/comment', h)
			const help = "app.get('/string', h)"`,
		"routes/index.ts": "export { default as users } from './users'",
		"routes/users.ts": `import { Router } from 'express'; const r = Router()
			r.route('/:id(\\d+)').get(h).delete(h); r.get('/me', h); export default r`,
		"a.test.ts": "import request from 'supertest'; it('DELETE /v1/users/1', async () => { await request(app).get(`/v1/users/${u.id}?a=1`) })",
	}, `DELETE /v1/users/:id(\\d+) untested; GET /v1/users/:id(\\d+) tested; GET /v1/users/me untested`},

	{"skips", map[string]string{
		"app.js": express + "['/a', '/b', '/c', '/d', '/e'].forEach(p => app.get(p, h))",
		"a.test.js": `describe.skip('x', () => { it('a', () => fetch('/a')) })
			const maybe = process.env.PG ? it : it.skip; maybe('b', () => fetch('/b'))
			it('c', () => { if (SKIP_PG) return; fetch('/c') })
			it('d', () => { if (!process.env.SKIP_PG) { fetch('/d') } fetch('/e') })`,
	}, "GET /a skipped; GET /b skipped; GET /c skipped; GET /d skipped; GET /e tested"},

	{"databases", map[string]string{
		"app.js":        express + "require('./db'); app.get('/live', h); app.get('/mocked', h); app.get('/memory', h); app.get('/bare', h)",
		"db.js":         "module.exports = require('pg')",
		"tests/help.js": "require('../db')",
		"tests/a.js":    "require('./help'); it('a', () => fetch('/live'))",
		"tests/b.js":    "require('../db'); jest.mock('../db'); it('a', () => fetch('/mocked'))",
		"tests/c.js":    "require('pg'); require('pg-mem'); it('a', () => fetch('/memory'))",
		"tests/d.js":    "it('a', () => fetch('/bare'))",
	}, "GET /bare mock-only; GET /live live-covered; GET /memory mock-only; GET /mocked mock-only"},

	{"clients and what only looks like one", map[string]string{
		"app.js": express + "app.post('/a', h); app.put('/api/b', h); app.get('/c', h)",
		"a.test.js": `const axios = require('axios'), nock = require('nock'), api = axios.create({ baseURL: 'http://localhost:3000/api' })
			it('a', async () => { await fetch(base + '/a', { method: 'post' }); await api.put('/b')
				nock('http://localhost').get('/c'); await axios.get('https://github.com/c'); new Map().get(key) })`,
	}, "POST /a tested; PUT /api/b tested; GET /c untested"},

	{"what cannot be known", map[string]string{
		"app.js": express + `const r = express.Router(); r.get('/a', h); app.use(process.env.BASE, r)
			app.get(pick(), h); app.get('/api/b', h); app.get('/c', h)`,
		"plugin.js": "module.exports = router => { router.post('/d', h) }",
		"a.test.js": "const request = require('supertest'); it('a', () => { request(app).get(url()); request(app).get(`${root}/b`) })",
	}, "GET /api/b unknown; GET /c untested; GET /… unknown; GET /…/a unknown; POST …/d unknown; ? GET …; ? GET …/b"},

	{"Flask", map[string]string{
		"shop/__init__.py":  "from flask import Flask\ndef make():\n    app = Flask(__name__)\n    from . import cart\n    app.register_blueprint(cart.bp, url_prefix='/cart')\n    return app\n",
		"shop/cart.py":      "import flask\nbp = flask.Blueprint('c', __name__, url_prefix='/old')\n@bp.route('/<int:id>', methods=('GET', 'POST'))\ndef item(id): pass\n",
		"tests/conftest.py": "import pytest, shop\n@pytest.fixture\ndef web():\n    with shop.make().test_client() as c:\n        yield c\n",
		"tests/test_a.py":   "import pytest\ndef test_a(web):\n    web.get('/cart/1')\n@pytest.mark.skipif(X, reason='')\ndef test_b(web):\n    web.post('/cart/%d' % 1)\n",
	}, "GET /cart/<int:id> tested; POST /cart/<int:id> skipped"},

	{"FastAPI", map[string]string{
		"main.py":      "from fastapi import FastAPI, APIRouter\nclass S:\n    V: str = '/v1'\ns = S()\nr = APIRouter(prefix='/files')\n@r.get('/{p:path}')\ndef f(p): pass\napp = FastAPI()\napp.include_router(r, prefix=s.V)\n",
		"test_main.py": "from main import s\nclass TestA:\n    def test_a(self, client):\n        client.get(f'{s.V}/files/a/b').json().get('key')\n",
	}, "GET /v1/files/{p:path} tested"},

	{"chi and net/http", map[string]string{
		"go.mod": "module example.com/m\n",
		"main.go": `package main
			import ("net/http"; "github.com/go-chi/chi/v5"; "example.com/m/api")
			func main() { r := chi.NewRouter(); r.Route("/v1", func(r chi.Router) { api.Add(r) })
				m := http.NewServeMux(); m.HandleFunc("POST /b/{id}", h); http.HandleFunc("/c", h) }`,
		"api/api.go": "package api\nimport \"github.com/go-chi/chi/v5\"\nfunc Add(r chi.Router) { r.With(auth).Get(\"/a\", h) }",
		"main_test.go": `package main
			import ("fmt"; "net/http"; "net/http/httptest")
			func TestA(t *testing.T) { for _, c := range []struct{ method, url string }{{"GET", "/v1/a"}, {http.MethodPost, fmt.Sprintf("/b/%d", id)}} {
				t.Run(c.url, func(t *testing.T) { httptest.NewRequest(c.method, c.url, nil) }) } }
			func TestB(t *testing.T) { if testing.Short() { t.Skip() }; http.Get(server.URL + "/c") }`,
	}, "POST /b/{id} tested; ANY /c skipped; GET /v1/a tested"},

	{"a test that mounts gin's routes elsewhere", map[string]string{
		"main.go": `package main
			import "github.com/gin-gonic/gin"
			func add(g *gin.RouterGroup) { g.GET("/:id", h); g.PUT("/:id", h) }
			func main() { add(gin.Default().Group("/api")) }`,
		"main_test.go": `package main
			import ("net/http"; "github.com/gin-gonic/gin")
			func TestA(t *testing.T) { r := gin.New(); add(r.Group("/x")); r.GET("/own", h); http.NewRequest("GET", "/x/1", nil) }`,
	}, "GET /api/:id tested; PUT /api/:id untested"},

	{"a catch-all, and a test's own route", map[string]string{
		"app.js":    express + "app.get('/', h); app.get('/*', h); app.get('/a/:id', h)",
		"a.test.js": "it('a', () => { fetch('/'); fetch('/a/1') })",
		"b.test.js": "require('express')().get('/a/1', h)",
	}, "GET / tested; GET /* untested; GET /a/:id tested"},

	{"cycles", map[string]string{
		"app.js": express + "const r = express.Router(); function f(x) { f(x) } f(r); require('./app'); r.use('/r', r); app.use(r); r.get('/a', h)",
	}, "GET /a untested"},

	{"code that grows when it is followed", map[string]string{
		"app.js": express + "function f(s) { return () => f(s) } f('a'); let s = 'a';" + strings.Repeat("s += s;", 60) + "app.get('/a', h)",
	}, "GET /a untested"},

	{"another framework", map[string]string{"app.js": "const app = require('fastify')(); app.get('/a', h) // no express"}, ""},
}

func TestCoverage(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			p := newProgram(project.Project{Root: t.TempDir()})
			for _, name := range slices.Sorted(maps.Keys(c.files)) {
				p.add(name, c.files[name]+"\n")
			}
			p.follow()
			endpoints, routing := p.cover()
			var got []string
			for _, e := range endpoints {
				got = append(got, fmt.Sprint(e.Method, " ", e.Route, " ", e.Status))
			}
			for _, r := range routing.UnknownRequests {
				got = append(got, fmt.Sprint("? ", r.Method, " ", r.URL))
			}
			if got := strings.Join(got, "; "); got != c.want || len(p.diagnostics) > 0 {
				t.Errorf("got  %s\nwant %s\n%v", got, c.want, p.diagnostics)
			}
		})
	}
}

func TestFollowingEnds(t *testing.T) {
	loop := "for (const i of [1, 2, 3, 4, 5, 6, 7, 8, 9]) "
	p := newProgram(project.Project{Root: t.TempDir()})
	p.add("loops.js", "let x = unknown;"+strings.Repeat(loop+"\n", 20)+"x = x.next()\n")
	p.add("mounts.js", express+"let r = app, next;"+strings.Repeat("next = express.Router(); r.use('/a', next); r.use('/b', next); r = next\n", 60)+"r.get('/z', h)\n")
	p.follow()
	if len(p.diagnostics) != 1 || p.diagnostics[0].Path != "loops.js" || p.totalSteps > 2*maxSteps {
		t.Errorf("%d steps: %v", p.totalSteps, p.diagnostics)
	}
	if endpoints, _ := p.cover(); len(endpoints) == 0 || len(endpoints) > maxMounts {
		t.Errorf("%d endpoints", len(endpoints))
	}
}

func TestParametersInEverySpelling(t *testing.T) {
	for _, c := range []struct{ route, fits, not string }{
		{"/a/:id", "/a/1/", "/a/1/b"}, {"/a/:id?", "/a", "/ab"}, {"/a{/:id}", "/a/1", "/a/1/2"}, {"/a/{id:[0-9]{2}}", "/a/12", "/a"},
		{"/a/<int:id>", "/a/" + hole, "/a"}, {"/a/*rest", "/a/b/c", "/b/c"}, {"/a/{rest...}", "/a/b/c", "/b"}, {"/:name.json", "/a.json", "/axjson"},
		{"/a/me", "/a/me", "/a/" + hole}, {"/a/{$}", "/a/", "/a/b"},
	} {
		if e := compile(c.route, false).expression; !e.MatchString(c.fits) || e.MatchString(c.not) {
			t.Errorf("%s should fit %q and not %q", c.route, c.fits, c.not)
		}
	}
}
