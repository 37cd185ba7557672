package io.dotcompute.spark;

import org.apache.spark.sql.SparkSession;

final class Sessions {
    private Sessions() {}

    /** A session that listens only on loopback, and needs an OpenCL device. */
    static SparkSession.Builder on(String master) {
        return SparkSession.builder()
                .master(master)
                .appName("dotcompute-test")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.sql.shuffle.partitions", 3)
                .config("spark.sql.warehouse.dir", "target/warehouse")
                .config("spark.dotcompute.fallback", "fail");
    }
}
