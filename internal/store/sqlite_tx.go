package store

import (
	"context"
	"encoding/json"
)

func (db *sqlite) begin(ctx context.Context) (transaction, error) {
	db.checkpoint(ctx)
	_, err := db.writer.exec(ctx, `BEGIN IMMEDIATE`)
	return sqliteTx{db.writer, db}, err
}

type sqliteTx struct {
	*statements
	db *sqlite
}

var sqliteDialect = dialect{
	longerLog:  `CAST(log || $2 AS BLOB)`,
	selectRows: selectRows + `json_each($1) CROSS JOIN attempts a WHERE a.id = value`,
	list: func(ids []int64) any {
		text, _ := json.Marshal(ids) // numbers cannot fail
		return string(text)
	},
}

func (sqliteTx) dialect() *dialect { return &sqliteDialect }

func (t sqliteTx) execEach(ctx context.Context, sql string, lists [][]any) (err error) {
	t.db.pages += len(lists)
	for i := 0; i < len(lists) && err == nil; i++ {
		_, err = t.exec(ctx, sql, lists[i]...)
	}
	return err
}

func (t sqliteTx) commit(ctx context.Context, news *newsRow) (tick int64, err error) {
	if news != nil {
		tick, err = t.addNews(ctx, news)
	}
	if err == nil {
		_, err = t.exec(ctx, `COMMIT`)
	}
	if err != nil {
		t.rollback(ctx)
	}
	return tick, err
}

// addNews leaves the tick to SQLite, which gives a row the highest number so far plus one.
func (t sqliteTx) addNews(ctx context.Context, news *newsRow) (tick int64, err error) {
	result, err := t.run(ctx, `INSERT INTO news (body, moves) VALUES (?, ?)`, news.body, news.moves)
	if err != nil {
		return 0, err
	}
	if tick, err = result.LastInsertId(); err == nil && tick <= news.after {
		err = errRewound
	}
	return tick, err
}

func (t sqliteTx) rollback(ctx context.Context) {
	_, _ = t.exec(ctx, `ROLLBACK`) // it fails only where SQLite has rolled back already
}
