-- This changes PostgreSQL alone. It keeps the numbers of the two schemas in step.

-- +goose Up
