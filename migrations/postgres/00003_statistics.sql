-- No query searches these columns, and sorting them would take a third of each ANALYZE on a busy morning.

-- +goose Up
ALTER TABLE news ALTER body SET STATISTICS 0, ALTER moves SET STATISTICS 0;
ALTER TABLE attempts ALTER log SET STATISTICS 0;
