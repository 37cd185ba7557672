package io.dotcompute.spring.test;

import org.springframework.boot.test.autoconfigure.TestSliceTestContextBootstrapper;

final class ComputeTestContextBootstrapper extends TestSliceTestContextBootstrapper<ComputeTest> {}
