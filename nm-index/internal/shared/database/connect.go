package database

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"neuralmind/schema/settings"
)

// longestWait is how long a writer waits for its turn, and how long it may idle in it.
const longestWait = 15 * time.Minute

// DB is one connection.
type DB struct {
	conn *pgx.Conn
	// ctx is the verb's. It is kept because pages are fetched deep inside reads that have none.
	ctx     context.Context
	timeout time.Duration
}

// Connect opens the database that the user's settings name.
func Connect(ctx context.Context) (*DB, error) {
	address := settings.Own(settings.SharedURL)
	if address.Text == "" {
		return nil, errors.Join(append(address.Ignored,
			fmt.Errorf(`no shared index is set; set $%s, or shared.url in your own settings, to %s`, settings.SharedURL.Variable, addressForm))...)
	}
	config, err := pgx.ParseConfig(address.Text)
	if err != nil { // which quotes the address
		return nil, fmt.Errorf("the shared index's address, or a file that it names, cannot be read; %s", checkAddress)
	}
	config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe // works through connection poolers
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "nm-index-pg"
	}
	db := &DB{ctx: ctx, timeout: time.Duration(min(settings.Own(settings.SharedTimeout).Number(), 1e9) * float64(time.Second))}
	ctx, cancel := context.WithTimeout(ctx, db.timeout)
	defer cancel()
	if db.conn, err = pgx.ConnectConfig(ctx, config); err != nil {
		return nil, db.explainConnecting(err)
	}
	return db, nil
}

// Close ends the connection, and with it any transaction.
func (db *DB) Close() {
	ctx, cancel := context.WithTimeout(db.ctx, time.Second)
	defer cancel()
	_ = db.conn.Close(ctx) // the server undoes unfinished work either way
}

// exchange is one request and its answer, within the timeout.
func (db *DB) exchange(do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(db.ctx, db.timeout)
	defer cancel()
	return db.explain(do(ctx))
}

func (db *DB) exec(sql string, args ...any) error {
	_, err := db.count(sql, args...)
	return err
}

// count runs a statement, and returns how many rows it changed.
func (db *DB) count(sql string, args ...any) (rows int, err error) {
	err = db.exchange(func(ctx context.Context) error {
		tag, err := db.conn.Exec(ctx, sql, args...)
		rows = int(tag.RowsAffected())
		return err
	})
	return rows, err
}

// row scans the result of a query that always has one row.
func (db *DB) row(sql string, args []any, into ...any) error {
	return db.each(sql, args, into, func() {})
}

// each scans the rows of a query in turn, calling use after each.
func (db *DB) each(sql string, args, into []any, use func()) error {
	return db.exchange(func(ctx context.Context) error {
		rows, _ := db.conn.Query(ctx, sql, args...) // the rows carry the error
		_, err := pgx.ForEachRow(rows, into, func() error { use(); return nil })
		return err
	})
}

// wait takes a lock in several short tries, so that a busy server is not taken for a hung one.
func (db *DB) wait(lock string, args ...any) error {
	if err := db.exec("SAVEPOINT waiting"); err != nil {
		return err
	}
	for deadline := time.Now().Add(longestWait); ; {
		err := db.exec(lock, args...)
		if err == nil {
			return db.exec("RELEASE waiting")
		}
		if refusal := refusalIn(err); refusal == nil || refusal.Code != lockNotAvailable || time.Now().After(deadline) {
			return err
		}
		if err := db.exec("ROLLBACK TO waiting"); err != nil {
			return err
		}
	}
}
