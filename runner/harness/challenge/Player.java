import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.SplittableRandom;

/** Plays a challenge's {@code Trial} for the referee. The requests are those of hotpath_player.h. */
final class Player {
    private Player() {}

    public static void main(String[] args) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        var answers = new PrintStream(new FileOutputStream(FileDescriptor.in), true, StandardCharsets.UTF_8);
        System.setIn(InputStream.nullInputStream());
        Trial trial = null;
        answers.println("ready");
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] request = line.split(" ");
            boolean telling = request[0].equals("tell");
            if (!request[0].equals("play")) {
                trial = new Trial(new SplittableRandom(Long.parseLong(request[1])), Integer.parseInt(request[2]));
                var given = new Script(true);
                if (telling) {
                    trial.describe(given);
                }
                answers.println(given.line());
            }
            if (!request[0].equals("deal")) {
                var answer = new Script(telling);
                trial.run(answer);
                answers.println(answer.line());
            }
        }
    }
}
