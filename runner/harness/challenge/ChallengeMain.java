import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;

/** Runs a challenge's {@code Trial} as the runner asks. The requests are those of hotpath_main.h. */
final class ChallengeMain {
    private ChallengeMain() {}

    public static void main(String[] args) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        var answers = new PrintStream(new FileOutputStream(FileDescriptor.in), true, StandardCharsets.UTF_8);
        System.setIn(InputStream.nullInputStream());
        Trial trial = null;
        answers.println("ready");
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] request = line.split(" ");
            boolean describes = request[0].equals("describe");
            boolean prepares = describes || request[0].equals("prepare");
            boolean runs = describes || request[0].equals("run");
            if (prepares) {
                long seed = Long.parseLong(request[1]);
                int size = Integer.parseInt(request[2]);
                trial = new Trial(new SplittableRandom(seed), size);
                var input = new Script(true);
                if (describes) {
                    trial.describe(input);
                }
                answers.println(input.line());
            }
            if (runs) {
                var answer = new Script(describes);
                trial.run(answer);
                answers.println(answer.line());
            }
        }
    }
}
