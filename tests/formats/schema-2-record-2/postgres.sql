SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.boxnight_log (
    room bigint NOT NULL,
    seq integer NOT NULL,
    game integer,
    at double precision NOT NULL,
    sender integer,
    action_id text,
    action text NOT NULL,
    private text
);
CREATE TABLE public.boxnight_rooms (
    id bigint NOT NULL,
    code text NOT NULL
);
ALTER TABLE public.boxnight_rooms ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.boxnight_rooms_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.boxnight_schema (
    version integer NOT NULL
);
INSERT INTO public.boxnight_log VALUES (1, 1, NULL, 1798317310.1130111, NULL, NULL, '{"do":"set_table","game":"shut-the-box","rules":{"scoring":"digits","pace":"race","rounds":10,"tiles":6,"flip":2,"one_die":"never","tumble_ms":0,"coach":false,"own_sums":false}}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 2, NULL, 1798317310.1177235, NULL, NULL, '{"do":"arrive","name":"Ann"}', '{"token_hash":"4f654d42b9eea77b93af42b7e76ae157ff861deb0a86d459e4491e77779b2721"}');
INSERT INTO public.boxnight_log VALUES (1, 3, NULL, 1798317310.1234534, NULL, NULL, '{"do":"arrive","name":"Bo 🦊"}', '{"token_hash":"f6aa0ab8695ad653df891e6a7770fd88b5ec5fce4614fa18a674d09649185bd6"}');
INSERT INTO public.boxnight_log VALUES (1, 4, NULL, 1798317310.128203, NULL, NULL, '{"do":"arrive","name":"سارة"}', '{"token_hash":"e5a07cc2859237195872a95de589bea18d5b9228956c25c8374a952b5725412b"}');
INSERT INTO public.boxnight_log VALUES (1, 5, NULL, 1798317310.131802, 3, '"t0"', '{"do":"pick_colour","person":3,"colour":7}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 6, NULL, 1798317310.1335204, 2, '"t1"', '{"do":"rename","person":4,"name":"<b>Sara</b>"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 7, NULL, 1798317310.1352496, 2, '"t2"', '{"do":"set_address","url":"https://club.test/"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 8, NULL, 1798317310.1368265, 2, '"t3"', '{"do":"stand","person":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 9, NULL, 1798317310.1382113, 2, '"t4"', '{"do":"admit","person":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 10, NULL, 1798317310.1394103, 2, '"t5"', '{"do":"leave","person":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 11, NULL, 1798317310.1410608, 2, '"t6"', '{"do":"bring_back","person":3,"to_seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 12, 1, 1798317310.1424768, 2, '"t7"', '{"do":"start","game":"shut-the-box","players":["Bo 🦊","<b>Sara</b>","Ann"],"rules":{"scoring":"digits","pace":"race","rounds":10,"tiles":6,"flip":2,"one_die":"never","tumble_ms":0,"coach":false,"own_sums":false},"people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 13, 1, 1798317310.1439264, 3, '"t8"', '{"do":"roll","seat":0,"dice":[6,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 14, 1, 1798317310.145591, 2, '"t9"', '{"do":"skip","player":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 15, 1, 1798317310.1471784, 2, '"t10"', '{"do":"roll","seat":2,"dice":[5,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 16, 1, 1798317310.1487246, 2, '"t11"', '{"do":"flip","seat":2,"tiles":[5,6]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 17, 1, 1798317310.1502314, 2, '"t12"', '{"do":"roll","seat":2,"dice":[3,4]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 18, 1, 1798317310.1516998, 2, '"t13"', '{"do":"flip","seat":2,"tiles":[3,4]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 19, 1, 1798317310.153087, 2, '"t14"', '{"do":"roll","seat":2,"dice":[1,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 20, 1, 1798317310.154545, 2, '"t15"', '{"do":"flip","seat":2,"tiles":[1,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 21, NULL, 1798317310.1578047, NULL, NULL, '{"do":"arrive","name":"Di","seated":false}', '{"token_hash":"0bf9501e2e209dd06b4ad279f03f6739a628dffb8184fca7515bc46f19817ea9"}');
INSERT INTO public.boxnight_log VALUES (1, 22, NULL, 1798317310.1615477, 2, '"t16"', '{"do":"turn_away","person":21}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 23, NULL, 1798317310.1631062, 21, '"t17"', '{"do":"ask_for_seat","person":21}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 24, 1, 1798317310.1665804, 2, '"t18"', '{"do":"join","name":"Di"}', '{"latecomer":21}');
INSERT INTO public.boxnight_log VALUES (1, 25, 1, 1798317310.1683023, 3, '"t19"', '{"do":"next_round","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 26, 1, 1798317310.1699512, 2, '"t20"', '{"do":"annul"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 27, NULL, 1798317310.171699, 2, '"t21"', '{"do":"hand_to_bot","person":21,"from_round":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 28, NULL, 1798317310.173404, 21, '"t22"', '{"do":"take_seat_back","person":21}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 29, 1, 1798317310.1749399, 21, '"t23"', '{"do":"remove","player":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 30, NULL, 1798317310.1779473, NULL, NULL, '{"do":"arrive","name":"Sara","seated":false,"claims":4}', '{"token_hash":"798e0d28991cde73c68503fbfcd0461081fc8ab9b0f3c0fd11842b57ad18acbe"}');
INSERT INTO public.boxnight_log VALUES (1, 31, NULL, 1798317310.1823, 2, '"t24"', '{"do":"give_seat","person":4,"newcomer":30}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 32, 1, 1798317310.1846697, 2, '"t25"', '{"do":"end"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 33, NULL, 1798317310.187045, 2, '"t26"', '{"do":"to_lobby","people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 34, NULL, 1798317310.1889133, 2, '"t27"', '{"do":"set_table","game":"whats-in-the-box","rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false}}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 35, NULL, 1798317310.1942003, 2, '"t28"', '{"do":"set_timer","seconds":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 36, 2, 1798317310.1978276, 2, '"t29"', '{"do":"start","game":"whats-in-the-box","players":["Bo 🦊","<b>Sara</b>","Ann"],"rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false},"people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 37, 2, 1798317311.733136, 3, '"t32"', '{"do":"hide","seat":0,"hidden":true}', '{"action":{"do":"hide","seat":0,"thing":"Gran’s bobbin","body":{"material":"wood","size":"small","weight":"light","form":"round"},"known_as":"thread"}}');
INSERT INTO public.boxnight_log VALUES (1, 38, 2, 1798317311.740966, 4, '"t33"', '{"do":"ask","seat":1,"text":"Is it red?","meaning":"colour_red"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 39, 2, 1798317311.7433903, 3, '"t34"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 40, 2, 1798317311.7451973, 3, '"t36"', '{"do":"take_back","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 41, 2, 1798317311.7470512, 3, '"t37"', '{"do":"void","seat":0}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 42, 2, 1798317311.7525716, 2, '"t38"', '{"do":"strike","number":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 43, 2, 1798317311.7586138, 4, '"t39"', '{"do":"ask_to_shake","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 44, 2, 1798317311.7630308, 3, '"t40"', '{"do":"answer","seat":0,"yes":true,"clue":{"caption":"Something hard rolls and knocks.","meaning":"sound:rolls:hard"}}', '{"action":{"do":"answer","seat":0,"yes":true,"clue":{"caption":"Something hard rolls and knocks.","weight":"light","meaning":"sound:rolls:hard"}}}');
INSERT INTO public.boxnight_log VALUES (1, 45, 2, 1798317311.7664466, 4, '"t42"', '{"do":"put_down","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 46, 2, 1798317311.7682517, 2, '"t43"', '{"do":"guess","seat":2,"text":"a bobbin","meaning":"named:bobbin:thread"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 47, 2, 1798317311.7744894, 3, '"t44"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 48, 2, 1798317311.776866, 4, '"t46"', '{"do":"ask","seat":1}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 49, 2, 1798317311.778283, 3, '"t47"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 50, 2, 1798317311.779836, 2, '"t49"', '{"do":"ask","seat":2,"text":"Is it soft?","meaning":"soft"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 51, 2, 1798317311.7812192, 3, '"t50"', '{"do":"answer","seat":0,"yes":false}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 52, 2, 1798317311.7872272, 2, '"t52"', '{"do":"award","player":2}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 53, NULL, 1798317311.7889543, 2, '"t53"', '{"do":"to_lobby","people":[3,4,2]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 54, NULL, 1798317311.7945096, 2, '"t54"', '{"do":"arrive","name":"Pip","bot":"easy"}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 55, NULL, 1798317311.7963407, 2, '"t55"', '{"do":"make_host","person":3}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 56, 3, 1798317311.797783, 3, '"t56"', '{"do":"start","game":"whats-in-the-box","players":["Bo 🦊","<b>Sara</b>","Ann","Pip"],"rules":{"marble":3,"things_to_win":1,"first_keeper":0,"keeper":"winner","free_shake":false,"spelling":"one","easy_things":false},"people":[3,4,2,54]}', NULL);
INSERT INTO public.boxnight_log VALUES (1, 57, 3, 1798317311.7999752, 3, '"t57"', '{"do":"hide","seat":0,"hidden":true}', '{"action":{"do":"hide","seat":0,"thing":"elephant","idea_card":true,"picture":"🐘","known_as":"elephant"}}');
INSERT INTO public.boxnight_log VALUES (1, 58, 3, 1798317311.8037422, 4, '"last"', '{"do":"ask","seat":1,"text":"Is it grey?","meaning":"colour_grey"}', NULL);
INSERT INTO public.boxnight_rooms OVERRIDING SYSTEM VALUE VALUES (1, 'HCTM');
INSERT INTO public.boxnight_schema VALUES (2);
SELECT pg_catalog.setval('public.boxnight_rooms_id_seq', 1, true);
ALTER TABLE ONLY public.boxnight_log
    ADD CONSTRAINT boxnight_log_pkey PRIMARY KEY (room, seq);
ALTER TABLE ONLY public.boxnight_rooms
    ADD CONSTRAINT boxnight_rooms_code_key UNIQUE (code);
ALTER TABLE ONLY public.boxnight_rooms
    ADD CONSTRAINT boxnight_rooms_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.boxnight_log
    ADD CONSTRAINT boxnight_log_room_fkey FOREIGN KEY (room) REFERENCES public.boxnight_rooms(id) ON DELETE CASCADE;
