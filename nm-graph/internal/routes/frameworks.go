package routes

import (
	"slices"
	"strings"
)

// framework is what is known of a web framework. Names are a module's path, then what is taken from it.
type framework struct {
	name, family, module string
	// apps make a router that serves from "/", and routers one that must be mounted.
	apps, routers []string
	// types are those of a parameter that holds a router.
	types []string
	// mounts are the methods that attach a router, and groups those that make one.
	mounts, groups []string
	// prefix is the keyword that gives a prefix, if it is not the first argument.
	prefix string
	// overrides says that a prefix given when mounting replaces the router's own.
	overrides bool
	// generic are the methods that take the HTTP method as an argument or within the pattern, or serve them all.
	generic []string
	// fallback is the HTTP method when those are given none.
	fallback string
}

const anyMethod = "ANY"

var frameworks = []framework{
	{name: "Express", family: javascript, module: "express", apps: []string{""}, routers: []string{".Router"},
		mounts: []string{"use"}, groups: []string{"route"}, generic: []string{"all"}, fallback: anyMethod},
	{name: "Flask", family: python, module: "flask", apps: []string{".Flask"}, routers: []string{".Blueprint"},
		mounts: []string{"register_blueprint"}, prefix: "url_prefix", overrides: true, generic: []string{"route", "add_url_rule"}, fallback: "GET"},
	{name: "FastAPI", family: python, module: "fastapi", apps: []string{".FastAPI"}, routers: []string{".APIRouter"},
		mounts: []string{"include_router", "mount"}, prefix: "prefix", generic: []string{"api_route", "add_api_route"}, fallback: "GET"},
	{name: "gin", family: golang, module: "github.com/gin-gonic/gin", apps: []string{".New", ".Default"},
		types: []string{".Engine", ".RouterGroup", ".IRouter", ".IRoutes"}, groups: []string{"Group", "Use"}, generic: []string{"Any", "Handle"}, fallback: anyMethod},
	{name: "chi", family: golang, module: "github.com/go-chi/chi", apps: []string{".NewRouter", ".NewMux"}, types: []string{".Router", ".Mux"},
		mounts: []string{"Mount"}, groups: []string{"Route", "Group", "With"}, generic: []string{"Handle", "HandleFunc", "Method", "MethodFunc"}, fallback: anyMethod},
	{name: "net/http", family: golang, module: "net/http", apps: []string{".NewServeMux"}, types: []string{".ServeMux"},
		generic: []string{"Handle", "HandleFunc"}, fallback: anyMethod},
}

var (
	methods = strings.Fields("GET POST PUT PATCH DELETE OPTIONS HEAD")
	// clients send requests. Anything else with a method named like one counts only if its path can be read.
	clients = strings.Fields("supertest axios chai requests httpx TestClient test_client client async_client fetch node-fetch got superagent")
	// stubs have methods named like a client's, and answer requests instead.
	stubs = strings.Fields("nock msw fetch-mock axios-mock-adapter responses respx requests_mock httpx_mock mock mocker monkeypatch")

	suites = strings.Fields("describe xdescribe fdescribe context xcontext suite it xit fit test xtest specify")
	skips  = strings.Fields("skip skipIf runIf todo fixme xdescribe xcontext xit xtest")

	databases = strings.Fields(`pg pg-promise postgres mysql mysql2 mssql sqlite3 better-sqlite3 mongodb mongoose knex kysely sequelize typeorm
		drizzle-orm @prisma/client @mikro-orm @testcontainers testcontainers sqlalchemy sqlmodel flask_sqlalchemy psycopg psycopg2 asyncpg pymysql
		pymongo motor mongoengine peewee tortoise database/sql gorm.io github.com/jinzhu/gorm github.com/jackc/pgx github.com/lib/pq
		github.com/jmoiron/sqlx entgo.io go.mongodb.org github.com/uptrace/bun github.com/testcontainers`)
	inMemory = strings.Fields(`mongodb-memory-server pg-mem mockingoose sequelize-mock mock-knex prismock mongomock github.com/DATA-DOG/go-sqlmock
		github.com/pashagolub/pgxmock`)
	// stores are the names that projects give to the module that holds their database.
	stores = strings.Fields("db database repositories repository prisma testdb test-db test_db models")
)

// within reports whether a module is one of those listed, or a part of one.
func within(module string, list []string) bool {
	return slices.ContainsFunc(list, func(name string) bool {
		rest, found := strings.CutPrefix(module, name)
		return found && (rest == "" || rest[0] == '/' || rest[0] == '.')
	})
}

// mentions reports whether a dotted name has one of the words as a part.
func mentions(name string, words []string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("./()", r) })
	return slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(words, part) })
}

// methodOf returns the HTTP method that a word such as "post" or "net/http.MethodPost" names, if any.
func methodOf(word string) string {
	word = strings.ToUpper(strings.TrimPrefix(word, "net/http.Method"))
	if word == "DEL" {
		return "DELETE"
	}
	if slices.Contains(methods, word) {
		return word
	}
	return ""
}
