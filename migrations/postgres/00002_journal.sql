-- A commit's moves go into its row of news, and are folded into their attempts before that row is pruned.

-- +goose Up
ALTER TABLE news ADD COLUMN moves BYTEA;
