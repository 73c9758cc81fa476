-- A commit's moves go into its row of news, and are folded into their attempts before that row is pruned.

-- +goose Up
ALTER TABLE news ADD COLUMN moves BYTEA;

-- No query searches these, and sorting them would take ANALYZE a third of its time, each minute of a busy morning.
ALTER TABLE news ALTER body SET STATISTICS 0, ALTER moves SET STATISTICS 0;
ALTER TABLE attempts ALTER log SET STATISTICS 0;
