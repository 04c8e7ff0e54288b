import java.util.Map;
import java.util.Scanner;

/** Always moves down. */
public class Down {
    public static void main(String[] args) {
        Map<String, String> answers = Map.of("HELLO", "I AM java", "YOU", "OK", "TRON", "MOVE DOWN");
        String answer = "";
        for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
            String line = in.nextLine();
            answer = answers.getOrDefault(line.split(" ")[0], answer);
            if (line.isEmpty()) System.out.println(answer + "\n");
        }
    }
}
