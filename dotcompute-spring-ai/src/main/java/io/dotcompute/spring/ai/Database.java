package io.dotcompute.spring.ai;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteConfig;

/** Opens a directory's SQLite database for this store alone, and makes or checks its tables. */
final class Database {
    static final String FILE = "documents.sqlite";

    /** Made once the tables are. To SQLite, a database that has been deleted or emptied is just a new one. */
    static final String MARKER = "initialized";

    static final int FORMAT_VERSION = 1;

    /** "DCVS". */
    private static final int APPLICATION_ID = 0x44435653;

    /** Work that SQLite may refuse. */
    interface Work {
        void run() throws SQLException;
    }

    private Database() {}

    static Connection open(Path directory, DirectoryErrors errors) throws SQLException, IOException {
        if (Files.isRegularFile(directory)) {
            throw errors.that("is a file. To read one that SimpleVectorStore saved, call importFrom", null);
        }
        Files.createDirectories(directory);
        Path file = directory.resolve(FILE);
        Path marker = directory.resolve(MARKER);
        boolean initialized = Files.exists(marker);
        if (initialized && !Files.exists(file)) {
            throw errors.damaged(FILE + " is missing", null);
        }
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(0);
        config.setGetGeneratedKeys(false);
        // As a URI, since the driver reads a question mark in a plain path as the start of its options.
        Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
        try {
            // The first transaction takes the file's lock, and this mode keeps it.
            execute(connection, "PRAGMA locking_mode = EXCLUSIVE");
            boolean empty = number(connection, "SELECT count(*) FROM sqlite_schema") == 0;
            if (empty && initialized) {
                throw errors.damaged(FILE + " is empty", null);
            }
            if (empty) {
                execute(connection, "PRAGMA page_size = 16384", "PRAGMA auto_vacuum = FULL");
            } else {
                checkFormat(connection, errors);
            }
            // With a write-ahead log, damage to the log would drop committed changes without an error.
            execute(connection, "PRAGMA journal_mode = TRUNCATE", "PRAGMA synchronous = FULL", "PRAGMA fullfsync = ON");
            inTransaction(connection, () -> {
                if (empty) {
                    createTables(connection);
                }
            });
            if (!initialized) {
                Files.write(marker, new byte[0]);
            }
            return connection;
        } catch (SQLException | IOException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private static void createTables(Connection connection) throws SQLException {
        execute(
                connection,
                "CREATE TABLE documents (key INTEGER PRIMARY KEY, checksum INTEGER NOT NULL,"
                        + " content BLOB NOT NULL, embedding BLOB NOT NULL)",
                "CREATE TABLE summary (documents INTEGER NOT NULL)",
                "INSERT INTO summary VALUES (0)",
                "PRAGMA application_id = " + APPLICATION_ID,
                "PRAGMA user_version = " + FORMAT_VERSION);
    }

    private static void checkFormat(Connection connection, DirectoryErrors errors) throws SQLException {
        if (number(connection, "PRAGMA application_id") != APPLICATION_ID) {
            throw errors.that("has a " + FILE + " that is damaged, or is another program's", null);
        }
        long version = number(connection, "PRAGMA user_version");
        if (version != FORMAT_VERSION) {
            throw errors.that(
                    "has format version " + version + ", but this DotCompute reads version " + FORMAT_VERSION
                            + ". Use the release that wrote it, or a later one",
                    null);
        }
    }

    static void inTransaction(Connection connection, Work work) throws SQLException {
        execute(connection, "BEGIN EXCLUSIVE");
        try {
            work.run();
            execute(connection, "COMMIT");
        } catch (SQLException | RuntimeException | Error e) {
            try {
                execute(connection, "ROLLBACK");
            } catch (SQLException rolledBackAlready) {
                e.addSuppressed(rolledBackAlready);
            }
            throw e;
        }
    }

    static void execute(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** -1 if the query has no row. */
    static long number(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            return result.next() ? result.getLong(1) : -1;
        }
    }
}
