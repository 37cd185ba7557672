package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.LaunchOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Updates of captured objects whose classes each have their own getter or setter. */
@ParameterizedClass
@EnumSource
record OverriddenAccessorsTest(Backend backend) {
    interface Account {
        long get();

        void set(long value);
    }

    static class Cash implements Account {
        long amount;

        @Override
        public long get() {
            return amount;
        }

        @Override
        public void set(long value) {
            amount = value;
        }
    }

    static final class Audited extends Cash {
        int reads;

        @Override
        public long get() {
            reads++;
            return amount;
        }
    }

    static final class Flagged extends Cash {
        int writes;

        @Override
        public void set(long value) {
            writes++;
            super.set(value);
        }
    }

    static final class Loan implements Account {
        long owed;

        @Override
        public long get() {
            return owed;
        }

        @Override
        public void set(long value) {
            owed = value;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Slot(long[] values) implements Account {
        @Override
        public long get() {
            return values[1];
        }

        @Override
        public void set(long value) {
            values[1] = value;
        }
    }

    private static List<Account> accounts() {
        List<Account> accounts = List.of(new Cash(), new Loan(), new Audited(), new Slot(new long[2]), new Flagged());
        IntStream.range(0, 5).forEach(at -> accounts.get(at).set(100L * at));
        return accounts;
    }

    private static String stateOf(List<Account> accounts) {
        return Arrays.toString(accounts.stream().mapToLong(Account::get).toArray()) + ((Audited) accounts.get(2)).reads
                + " " + ((Flagged) accounts.get(4)).writes;
    }

    private void check(int count, Function<List<Account>, ItemKernel> kernel) {
        List<Account> expected = accounts();
        IntStream.range(0, count).forEach(kernel.apply(expected)::run);
        List<Account> actual = accounts();
        backend.forEach(count, kernel.apply(actual));
        assertThat(stateOf(actual)).isEqualTo(stateOf(expected));
        // It finds an update that could be lost, whatever the timing.
        backend.runtime()
                .with(LaunchOptions.defaults().withRaceCheck(true))
                .forEach(Math.min(count, 50), kernel.apply(accounts()));
    }

    @Test
    void aGetterAndASetterAccumulate() {
        check(50_000, accounts -> i -> {
            Account account = accounts.get(i % 5);
            account.set(account.get() + i - 3);
            accounts.get(i % 3).set(accounts.get(i % 3).get() + 1);
        });
    }

    @Test
    void onlyTheSetterMayBeOverridden() {
        check(50_000, accounts -> {
            Cash[] cash = {(Cash) accounts.get(0), (Cash) accounts.get(4)};
            return i -> {
                Cash one = cash[i % 2];
                one.set(one.amount + i);
            };
        });
    }

    @Test
    void theyAccumulateAfterALookUp() {
        check(50_000, accounts -> {
            Map<Integer, Account> byKey = Map.of(0, accounts.get(0), 1, accounts.get(1), 2, accounts.get(2));
            Account other = accounts.get(4);
            return i -> {
                Account account = byKey.getOrDefault(i % 4, other);
                account.set(Math.max(account.get(), i));
            };
        });
    }

    @Test
    void aValueFromAnotherObjectOrAnEarlierTimeIsKept() {
        check(1, accounts -> i -> {
            for (int k = i; k < 25; k++) {
                Account from = accounts.get(k / 5);
                Account to = accounts.get(k % 5);
                to.set(from.get() + k);
                long earlier = to.get();
                from.set(k);
                to.set(earlier + 1);
                to.set((k % 2 == 0 ? to.get() : from.get()) + 2);
            }
        });
    }
}
