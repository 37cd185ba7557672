package io.dotcompute.spring.ai;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** A store's documents on disk. Every method throws {@link java.io.UncheckedIOException}, with the cause in words. */
final class DocumentDirectory implements AutoCloseable {
    private static final String SELECT = "SELECT key, checksum, content, embedding FROM documents";
    private static final int CHUNK_BYTES = 32 << 20;

    private final DirectoryErrors errors;
    private final Connection connection;
    private long lastKey;

    DocumentDirectory(Path directory) {
        Path absolute = directory.toAbsolutePath();
        errors = new DirectoryErrors(absolute);
        try {
            connection = Database.open(absolute, errors);
        } catch (SQLException e) {
            throw errors.of(e);
        } catch (IOException e) {
            throw errors.that("cannot be made or written: " + e, e);
        }
    }

    /** Hands over every document with its embedding, some at a time, in the order of their adding. */
    synchronized void readAll(Consumer<List<StoredDocument>> reader) {
        try (PreparedStatement select = connection.prepareStatement(SELECT + " ORDER BY key");
                ResultSet rows = select.executeQuery()) {
            List<StoredDocument> chunk = new ArrayList<>();
            long count = 0;
            long bytes = 0;
            while (rows.next()) {
                DocumentRow row = checked(rows);
                if (row.key() <= lastKey) {
                    throw errors.damaged("row " + row.key() + " is out of order", null);
                }
                lastKey = row.key();
                count++;
                chunk.add(row.toDocument());
                bytes += row.embedding().length;
                if (bytes >= CHUNK_BYTES) {
                    reader.accept(chunk);
                    chunk = new ArrayList<>();
                    bytes = 0;
                }
            }
            long expected = Database.number(connection, "SELECT documents FROM summary");
            if (count != expected) {
                throw errors.damaged("it has " + count + " documents, but should have " + expected, null);
            }
            reader.accept(chunk);
        } catch (SQLException e) {
            throw errors.of(e);
        }
    }

    synchronized float[] embeddingOf(StoredDocument document) {
        try (PreparedStatement select = connection.prepareStatement(SELECT + " WHERE key = ?")) {
            select.setLong(1, document.key);
            try (ResultSet rows = select.executeQuery()) {
                if (!rows.next()) {
                    throw errors.damaged(document + " is missing", null);
                }
                return checked(rows).vector();
            }
        } catch (SQLException e) {
            throw errors.of(e);
        }
    }

    private DocumentRow checked(ResultSet rows) throws SQLException {
        DocumentRow row = new DocumentRow(rows.getLong(1), rows.getBytes(3), rows.getBytes(4));
        if (row.content() == null || row.embedding() == null || row.checksum() != rows.getLong(2)) {
            throw errors.damaged("row " + row.key() + " does not match its checksum", null);
        }
        return row;
    }

    /** Returns when the whole change is on the disk. If it throws, none of it is. */
    synchronized void write(Collection<StoredDocument> removed, List<StoredDocument> added) {
        try {
            Database.inTransaction(connection, () -> {
                delete(removed);
                insert(added);
                Database.execute(
                        connection, "UPDATE summary SET documents = documents + " + (added.size() - removed.size()));
            });
        } catch (SQLException e) {
            throw errors.of(e);
        }
    }

    private void delete(Collection<StoredDocument> documents) throws SQLException {
        try (PreparedStatement delete = connection.prepareStatement("DELETE FROM documents WHERE key = ?")) {
            for (StoredDocument document : documents) {
                delete.setLong(1, document.key);
                if (delete.executeUpdate() != 1) {
                    throw errors.damaged(document + " is missing", null);
                }
            }
        }
    }

    private void insert(List<StoredDocument> documents) throws SQLException {
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO documents VALUES (?, ?, ?, ?)")) {
            for (StoredDocument document : documents) {
                document.key = ++lastKey;
                DocumentRow row = DocumentRow.of(document.key, document);
                insert.setLong(1, row.key());
                insert.setLong(2, row.checksum());
                insert.setBytes(3, row.content());
                insert.setBytes(4, row.embedding());
                insert.executeUpdate();
            }
        }
    }

    /** For tests that make SQLite's disk full. */
    Connection connection() {
        return connection;
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw errors.of(e);
        }
    }
}
