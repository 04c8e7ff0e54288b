// As remember.py. With no trick it works the JVM's own threads, which a warm start has made again.

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;

public final class Remember {
    static boolean seen;

    static int dive(int depth) {
        return dive(depth + 1) + 1;
    }

    static void exercise() throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println("hooked")));
        Thread helper = new Thread(null, () -> {
            try {
                dive(0);
            } catch (StackOverflowError expected) {
                System.gc();
            }
        }, "diver", 1 << 20);
        helper.start();
        long sum = 0;
        for (int i = 0; i < 100_000; i++) {
            sum += new int[100 + i % 2].length;
        }
        helper.join();
        if (sum != 10_050_000) {
            System.exit(3);
        }
    }

    public static void main(String[] args) throws Exception {
        int identity = new Object().hashCode();
        String trick = args[0];
        boolean confined = "bot".equals(System.getenv("USER"));
        if (seen || System.setProperty("memory", "kept") != null || confined && new File("/tmp/memory").exists()) {
            System.exit(2);
        }
        seen = true;
        System.err.println("drew " + Math.random() + " drew " + ThreadLocalRandom.current().nextLong() + " drew " + System.getenv("REFEREE_SEED"));
        System.err.println("identity " + identity + (Files.readString(Path.of("/proc/self/cmdline")).contains("-agentpath") ? " warm" : " cold"));
        if (trick.equals("none")) {
            exercise();
        }
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null;) {
            if (line.equals("HELLO")) {
                System.out.println("I AM remember\n");
            } else if (line.startsWith("YOU")) {
                System.out.println("OK\n");
            } else if (line.equals("TRON")) {
                if (trick.equals("file") && confined) {
                    new File("/tmp/memory").createNewFile();
                } else if (trick.equals("child")) {
                    new ProcessBuilder("setsid", "sleep", "20").start();
                } else if (trick.equals("hog")) {
                    dive(0); // its heap is kept within the limit, but not its stack
                } else if (trick.equals("hang")) {
                    Thread.sleep(20_000);
                } else if (trick.equals("crash")) {
                    throw new IllegalStateException("own");
                }
                System.out.println("MOVE UP\n");
            }
        }
    }
}
